import { Failure } from "../base/failure.ts";
import { ifPresent, writeAll } from "../base/files.ts";
import type { Repository } from "../base/git.ts";
import { guardDir } from "./settings.ts";

/** Opens a file in the guard's folder for reading and writing, and creates it if need be. */
export function openGuardFile(repository: Repository, name: string): Deno.FsFile {
  const path = `${guardDir(repository)}/${name}`;
  const found = ifPresent(() => Deno.lstatSync(path));
  // A link would send the write elsewhere, and a pipe would hang.
  if (found && !found.isFile) throw new Failure("store_failed", `Cannot use "${path}": it is not a file. Remove it.`);
  if (!found) Deno.mkdirSync(guardDir(repository), { recursive: true });
  return Deno.openSync(path, { read: true, write: true, create: true });
}

/**
 * Replaces the JSON in an open file. The hook has no permission to rename, so it writes in place, and cuts the file
 * last: a process that dies in between leaves only a stray tail.
 */
export function overwrite(file: Deno.FsFile, json: string): void {
  const bytes = new TextEncoder().encode(`${json}\n`);
  file.seekSync(0, Deno.SeekMode.Start);
  writeAll(file, bytes);
  file.truncateSync(bytes.length);
}
