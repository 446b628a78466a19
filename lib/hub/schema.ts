import { Failure } from "../base/failure.ts";
import { FORGE_SCHEMA } from "./forge_tables.ts";
import firstSchema from "./schema.sql" with { type: "text" };
import type { Store } from "./store.ts";

/** The SQL that leads to each schema version. A released entry never changes: add another. */
export const MIGRATIONS: readonly string[] = [firstSchema + FORGE_SCHEMA];

/** "ADHD" in ASCII: SQLite's mark for whose file this is. */
const APPLICATION_ID = 0x41444844;

/** The store's schema version, 0 when it is new. Refuses a file that this program must not touch. */
export function schemaVersion(store: Store, newest: number): number {
  const { version, application, tables } = store.get<{ version: number; application: number; tables: number }>(
    `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
     FROM pragma_user_version, pragma_application_id`,
  )!;
  const refuse = (why: string) => new Failure("store_failed", `Cannot use the database "${store.path}": ${why}`);
  if (tables > 0 && application !== APPLICATION_ID) {
    throw refuse("it belongs to another program. Set ADHD_HUB_DATA_DIR to another folder.");
  }
  if (version > newest) {
    throw refuse(`a newer adhd-hub wrote it (schema ${version}; this one knows ${newest}). Upgrade adhd-hub.`);
  }
  return version;
}

/** Brings the schema up to date, wholly or not at all. */
export function migrate(store: Store, migrations: readonly string[] = MIGRATIONS): void {
  store.transaction(() => {
    // Read again under the lock: another process may have got here first.
    for (const sql of migrations.slice(schemaVersion(store, migrations.length))) store.database.exec(sql);
    store.database.exec(`PRAGMA user_version = ${migrations.length}; PRAGMA application_id = ${APPLICATION_ID}`);
  });
}
