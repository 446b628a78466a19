import { DatabaseSync } from "node:sqlite";
import { Failure, messageOf } from "../base/failure.ts";
import { sleep } from "../base/sleep.ts";
import { backUp } from "./backups.ts";
import { checkOwnership, migrate, MIGRATIONS, schemaVersion } from "./schema.ts";
import { explainStoreError, Store } from "./store.ts";

const LOCK_WAIT_MS = 10_000;

/** Another connection to a database file that exists, or to `:memory:`. */
export function connectStore(path: string): Store {
  const database = new DatabaseSync(path);
  database.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 16000000`);
  return new Store(database, path);
}

/** An empty store that lasts as long as the process. */
export function memoryStore(): Store {
  const store = connectStore(":memory:");
  migrate(store);
  return store;
}

/** Where the database of a data folder is. */
export function databasePath(dataDir: string): string {
  return `${dataDir}/hub.sqlite3`;
}

/** Creates the file privately. Checks that it is writable, since SQLite would open it anyway and fail only later. */
function prepareFile(dataDir: string, path: string): void {
  try {
    Deno.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    Deno.openSync(path, { create: true, write: true, mode: 0o600 }).close();
  } catch (cause) {
    const remedy = "Make the file and its folder writable by this user, or set ADHD_HUB_DATA_DIR to another folder.";
    throw new Failure("store_failed", `Cannot use the database "${path}": ${messageOf(cause)}. ${remedy}`, { cause });
  }
}

/** SQLite does not wait for this lock by itself, and several agents may start at the same moment. */
async function switchToWal(store: Store): Promise<void> {
  for (let waited = 0;; waited += 20) {
    try {
      return void store.get("PRAGMA journal_mode = WAL");
    } catch (error) {
      if (waited >= LOCK_WAIT_MS || !/is locked/.test(messageOf(error))) throw error;
      await sleep(20);
    }
  }
}

/**
 * Opens the data folder's database, creating or migrating it if need be. Several processes may share it.
 * Within one, further connections come from `connectStore`: closing a file here would drop the process's locks on it.
 */
export async function openStore(dataDir: string, migrations: readonly string[] = MIGRATIONS): Promise<Store> {
  const path = databasePath(dataDir);
  prepareFile(dataDir, path);
  let store: Store | undefined;
  try {
    store = connectStore(path);
    checkOwnership(store);
    const version = schemaVersion(store, migrations.length);
    await switchToWal(store);
    if (version < migrations.length) {
      if (version > 0) await backUp(store, dataDir, `before-schema-${migrations.length}`);
      migrate(store, migrations);
    }
    // An upgrade may migrate the file while agents that started before it still run.
    store.beforeWrite = schemaVersion.bind(null, store, migrations.length);
    return store;
  } catch (error) {
    store?.[Symbol.dispose]();
    throw explainStoreError(error, path);
  }
}
