import { ifPresent, readText } from "../base/files.ts";

const MAX_BYTES = 2 * 1024 * 1024;

/** The text of a regular file of up to 2 MB. Reading anything else, such as a pipe, could hang a hook. */
export function readSmallFile(path: string): string | undefined {
  const info = ifPresent(() => Deno.statSync(path));
  return info?.isFile && info.size <= MAX_BYTES ? readText(path) : undefined;
}
