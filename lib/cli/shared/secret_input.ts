import { Failure } from "../../base/failure.ts";
import { writeText } from "../frame/output.ts";

const [CTRL_C, CTRL_D, BACKSPACE] = ["\x03", "\x04", "\x7f"];

async function readUnechoed(): Promise<string> {
  let typed = "";
  const buffer = new Uint8Array(1024);
  for (let count; (count = await Deno.stdin.read(buffer));) {
    for (const key of new TextDecoder().decode(buffer.subarray(0, count))) {
      if (key === CTRL_C) throw new Failure("invalid", "Stopped. Nothing was changed.");
      if (key === "\r" || key === "\n" || key === CTRL_D) return typed;
      typed = key === BACKSPACE || key === "\b" ? typed.slice(0, -1) : typed + key;
    }
  }
  return typed;
}

/** Reads a secret from a pipe, or from the terminal without showing it. As an argument it would reach `ps` and history. */
export async function readSecret(question: string): Promise<string> {
  if (!Deno.stdin.isTerminal()) return (await new Response(Deno.stdin.readable).text()).trim();
  Deno.stdin.setRaw(true);
  try {
    await writeText(Deno.stderr, `${question} `);
    return (await readUnechoed()).trim();
  } finally {
    Deno.stdin.setRaw(false);
    await writeText(Deno.stderr, "\n");
  }
}
