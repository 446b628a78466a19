import { Failure } from "../base/failure.ts";
import { FORGE_SCHEMA } from "./forge_tables.ts";
import firstSchema from "./schema.sql" with { type: "text" };
import type { Store } from "./store.ts";

/** The SQL that leads to each schema version. A released entry never changes: add another. */
export const MIGRATIONS: readonly string[] = [firstSchema + FORGE_SCHEMA];

/** "ADHD" in ASCII: SQLite's mark for whose file this is. */
const APPLICATION_ID = 0x41444844;

function refusal(store: Store, why: string): Failure {
  return new Failure("store_failed", `Cannot use the database "${store.path}": ${why}`);
}

/** The store's schema version, 0 when it is new. Refuses one past `newest`, which this program would damage. */
export function schemaVersion(store: Store, newest: number): number {
  const version = store.value<number>("PRAGMA user_version") ?? 0;
  if (version <= newest) return version;
  throw refusal(
    store,
    `a newer adhd-hub wrote it (schema ${version}; this one knows ${newest}). Upgrade adhd-hub, or restart it if you have.`,
  );
}

/** Refuses a database that another program made. */
export function checkOwnership(store: Store): void {
  if (store.get("SELECT 1 FROM sqlite_schema, pragma_application_id WHERE application_id <> ?", APPLICATION_ID)) {
    throw refusal(store, "it belongs to another program. Set ADHD_HUB_DATA_DIR to another folder.");
  }
}

/** Brings the schema up to date, wholly or not at all. */
export function migrate(store: Store, migrations: readonly string[] = MIGRATIONS): void {
  store.transaction(() => {
    // Read again under the lock: another process may have got here first.
    for (const sql of migrations.slice(schemaVersion(store, migrations.length))) store.database.exec(sql);
    store.database.exec(`PRAGMA user_version = ${migrations.length}; PRAGMA application_id = ${APPLICATION_ID}`);
  });
}
