import { writeAll } from "../lib/base/files.ts";
import { respond } from "./respond.ts";
import { enterSandbox, giveUp } from "./sandbox.ts";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;

/** Reads stdin to its end, so that the agent's write does not fail, and keeps what is within the limit. */
function readInput(): string {
  let bytes = new Uint8Array(16 * 1024);
  let length = 0;
  for (let count; (count = Deno.stdin.readSync(bytes.subarray(length)));) {
    if (length < MAX_INPUT_BYTES) length += count;
    if (length === bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(4 * length + 1));
  }
  return new TextDecoder().decode(bytes.subarray(0, length));
}

/**
 * `adhd-hub guard hook`. Whatever happens, it gives one answer and lets the process end with status 0.
 * It does not call `Deno.exit`, which would keep Deno from caching the compiled code.
 */
export async function runHook(args: string[]): Promise<void> {
  const sandbox = enterSandbox(args);
  try {
    const { answer, lingerMs } = await respond(readInput(), sandbox);
    writeAll(Deno.stdout, new TextEncoder().encode(answer && `${answer}\n`));
    if (lingerMs) await new Promise((resolve) => setTimeout(resolve, lingerMs));
  } catch (error) {
    // The agent has closed a pipe, so no one is left to answer.
    giveUp(sandbox, error);
  }
}
