/** Marks text as the thing to read first. */
export function strong(text: string): string {
  return `\x1b[1m${text}\x1b[22m`;
}

/** Marks text as background detail. */
export function faint(text: string): string {
  return `\x1b[2m${text}\x1b[22m`;
}

// deno-lint-ignore no-control-regex
const STYLE_OR_CONTROL = /(\x1b\[(?:1|2|22)m)|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Drops every control character but our two styles, so that stored text cannot drive the terminal. */
export function forTerminal(text: string, styled: boolean): string {
  return text.replace(STYLE_OR_CONTROL, (_, style) => (styled && style) || "");
}

type Stream = typeof Deno.stdout | typeof Deno.stderr;

/** Writes bytes in full, however slow the reader. */
export async function writeBytes(stream: Stream, bytes: Uint8Array): Promise<void> {
  try {
    for (let written = 0; written < bytes.length;) written += await stream.write(bytes.subarray(written));
  } catch (error) {
    // A reader such as `head` has seen all that it wanted.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

/** Writes text unchanged. */
export function writeText(stream: Stream, text: string): Promise<void> {
  return writeBytes(stream, new TextEncoder().encode(text));
}

function writeLine(stream: Stream, text: string): Promise<void> {
  return writeText(stream, `${forTerminal(text, stream.isTerminal() && !Deno.noColor)}\n`);
}

/** Prints a result on stdout. */
export function print(text: string): Promise<void> {
  return writeLine(Deno.stdout, text);
}

/** Prints a message on stderr. */
export function tell(text: string): Promise<void> {
  return writeLine(Deno.stderr, text);
}
