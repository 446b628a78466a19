// How `open` finds the server of this data folder. A lock ends with its process, so a crash leaves no false address.
import { ifPresent, readText, writePrivateFile } from "../../base/files.ts";

/** Says where browsers reach this data folder's server, until disposed of. Of several servers, the first one does. */
export function announce(dataDir: string, url: string): Disposable {
  const lock = Deno.openSync(`${dataDir}/server.lock`, { write: true, create: true, mode: 0o600 });
  if (lock.tryLockSync(true)) writePrivateFile(`${dataDir}/server.url`, url);
  return lock;
}

/** The address of the server that is running on this data folder, if one is. */
export function announcedUrl(dataDir: string): string | undefined {
  using lock = ifPresent(() => Deno.openSync(`${dataDir}/server.lock`));
  return lock && !lock.tryLockSync(false) ? readText(`${dataDir}/server.url`) : undefined;
}
