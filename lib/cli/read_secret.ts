import { Failure } from "../base/failure.ts";
import { writeText } from "./output.ts";

async function typedUnseen(): Promise<string> {
  let typed = "";
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream()).values({ preventCancel: true })) {
    for (const key of text) {
      if (key === "\x03") throw new Failure("invalid", "Cancelled.");
      if ("\r\n\x04".includes(key)) return typed;
      typed = key === "\x7f" || key === "\b" ? typed.slice(0, -1) : typed + key;
    }
  }
  return typed;
}

/** A secret from stdin, so that it is in no process list or shell history. A terminal is asked, without echo. */
export async function readSecret(prompt: string): Promise<string> {
  if (!Deno.stdin.isTerminal()) return (await new Response(Deno.stdin.readable).text()).trim();
  Deno.stdin.setRaw(true);
  try {
    await writeText(Deno.stderr, prompt);
    return (await typedUnseen()).trim();
  } finally {
    Deno.stdin.setRaw(false);
    await writeText(Deno.stderr, "\n");
  }
}
