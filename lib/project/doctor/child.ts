// Runs the programs that agents run, for a limited time.
import type { Env } from "../../base/folders.ts";
import { type Fields, fieldsOf } from "../../guard/json.ts";
import { HOOK_TIMEOUT_SECONDS } from "../agents/agent.ts";

/** Where a program runs. Its environment is `env` and nothing else. */
export interface Surroundings {
  cwd: string;
  env: Env;
}

function start([program = "", ...args]: readonly string[], { cwd, env }: Surroundings) {
  const signal = AbortSignal.timeout(HOOK_TIMEOUT_SECONDS * 1000);
  const stdio = { stdin: "piped", stdout: "piped", stderr: "null" } as const;
  const options = { args, cwd, clearEnv: true, env: env as Record<string, string>, signal, ...stdio };
  const child = new Deno.Command(program, options).spawn();
  const writer = child.stdin.getWriter();
  return {
    child,
    // Read with the time limit too: a program's own children can hold its output open.
    output: child.stdout.pipeThrough(new TextDecoderStream(), { signal }),
    // A program that has gone shows that in its answer.
    send: (value: unknown) => writer.write(new TextEncoder().encode(`${JSON.stringify(value)}\n`)).catch(() => {}),
    endInput: () => writer.close().catch(() => {}),
  };
}

/** Gives a program one JSON value, and waits for its end. */
export async function feed(
  command: string[],
  input: unknown,
  where: Surroundings,
): Promise<{ code: number; text: string }> {
  const { child, output, send, endInput } = start(command, where);
  await send(input);
  await endInput();
  const text = (await Array.fromAsync(output)).join("");
  return { code: (await child.status).code, text };
}

/** Sends JSON-RPC messages, each request after the reply to the one before, and gives the last result. */
export async function converse(command: readonly string[], messages: Fields[], where: Surroundings): Promise<Fields> {
  const { child, output, send, endInput } = start(command, where);
  const chunks = output.getReader();
  let unread = "";
  async function reply(id: unknown): Promise<Fields> {
    while (true) {
      const end = unread.indexOf("\n");
      if (end < 0) {
        const { value, done } = await chunks.read();
        if (done) throw new Error(`it exited with status ${(await child.status).code} before it answered`);
        unread += value;
        continue;
      }
      const message = fieldsOf(unread.slice(0, end));
      unread = unread.slice(end + 1);
      if (message.id !== id) continue;
      if (message.error) throw new Error(`it answered "${fieldsOf(message.error).message}"`);
      return fieldsOf(message.result);
    }
  }
  try {
    let result: Fields = {};
    for (const message of messages) {
      await send({ jsonrpc: "2.0", ...message });
      if (message.id) result = await reply(message.id);
    }
    return result;
  } finally {
    await endInput();
    await child.status;
  }
}
