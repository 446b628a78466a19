import { resolvePath } from "./paths.ts";

/** Runs a file operation, and gives undefined when the file is not there. */
export function ifPresent<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return undefined;
    throw error;
  }
}

/** A file's text without its byte order mark, or undefined when it is not there. */
export function readText(path: string): string | undefined {
  return ifPresent(() => new TextDecoder().decode(Deno.readFileSync(path)));
}

/** Writes all of `bytes`: one write may take only a part. */
export function writeAll(writer: { writeSync(bytes: Uint8Array): number }, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length;) written += writer.writeSync(bytes.subarray(written));
}

/** Replaces a file so that a crash leaves the old text or the new, never a part. Only its owner can read it. */
export function writePrivateFile(path: string, text: string): void {
  Deno.mkdirSync(resolvePath(path, ".."), { recursive: true, mode: 0o700 });
  const temporary = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    using file = Deno.openSync(temporary, { write: true, createNew: true, mode: 0o600 });
    writeAll(file, new TextEncoder().encode(text));
    file.syncSync();
  } catch (error) {
    ifPresent(() => Deno.removeSync(temporary));
    throw error;
  }
  Deno.renameSync(temporary, path);
}
