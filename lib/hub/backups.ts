import { backup } from "node:sqlite";
import { ifPresent } from "../base/files.ts";
import { namesIn } from "../base/folders.ts";
import { HOUR } from "../base/time.ts";
import type { Hub } from "./context.ts";
import type { Store } from "./store.ts";

const DAILY_BACKUPS_KEPT = 7;

/** The paths of the data folder's backups, by name; or of the copies that are unfinished. */
export function listBackups(dataDir: string, ending: ".sqlite3" | ".partial" = ".sqlite3"): string[] {
  const folder = `${dataDir}/backups`;
  return namesIn(folder).filter((name) => name.endsWith(ending)).map((name) => `${folder}/${name}`);
}

/** Removes copies that a killed process left unfinished: those last written before this time. */
export function removePartialBackups(dataDir: string, before: number): void {
  for (const path of listBackups(dataDir, ".partial")) {
    ifPresent(() => Number(Deno.statSync(path).mtime) < before && Deno.removeSync(path));
  }
}

/** Copies the database to `backups/NAME.sqlite3`. A file of that name is always a whole copy. */
export async function backUp(store: Store, dataDir: string, name: string): Promise<void> {
  Deno.mkdirSync(`${dataDir}/backups`, { recursive: true, mode: 0o700 });
  const partial = Deno.makeTempFileSync({ dir: `${dataDir}/backups`, suffix: ".partial" });
  try {
    await backup(store.database, partial, { rate: 10_000 });
    Deno.renameSync(partial, `${dataDir}/backups/${name}.sqlite3`);
  } finally {
    ifPresent(() => Deno.removeSync(partial));
  }
}

/** Takes today's backup unless there is one, then drops the oldest beyond a week's worth. */
export async function backUpDaily({ store, dataDir, now: clock }: Hub): Promise<void> {
  if (!dataDir) return;
  const now = clock();
  const name = `daily-${now.toISOString().slice(0, 10)}`;
  const dailies = () => listBackups(dataDir).filter((path) => /\/daily-[^/]+$/.test(path));
  if (dailies().some((path) => path.endsWith(`/${name}.sqlite3`))) return;
  // Copies of a damaged database must not push the good ones out.
  const verdict = store.value<string>("PRAGMA quick_check(1)");
  store.damaged ||= verdict !== "ok";
  if (store.damaged) throw new Error(`Cannot back up the database "${store.path}": it is damaged (${verdict}).`);
  removePartialBackups(dataDir, now.getTime() - HOUR);
  await backUp(store, dataDir, name);
  for (const path of dailies().slice(0, -DAILY_BACKUPS_KEPT)) ifPresent(() => Deno.removeSync(path));
}
