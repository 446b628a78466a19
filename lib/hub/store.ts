import type { DatabaseSync, StatementSync } from "node:sqlite";
import { Failure, messageOf } from "../base/failure.ts";

/** A value to bind. Undefined is stored as NULL. */
export type SqlValue = string | number | bigint | null | undefined;

/** The runtime has this method, but its bundled types do not list it. */
type Statement = StatementSync & { setReturnArrays(enabled: boolean): void };

const DAMAGE = /image is malformed|malformed database|not a database|fts5: corrupt/;

// The driver gives a result code for only some errors, so they are told apart by SQLite's own wording.
const REMEDIES: readonly [RegExp, string][] = [
  [/disk is full/, "Free some disk space and try again."],
  [/readonly database|unable to open/, "Make the file and its folder writable by this user."],
  [DAMAGE, "The file is damaged and was left as it is. Restore a copy from the backups folder."],
  [/is locked/, "Another program is holding it. Try again in a moment."],
  [/disk I\/O error/, "Check the disk and its free space."],
];

/** Turns an error about the database file itself into a failure that says what to do. Others pass through. */
export function explainStoreError(error: unknown, path: string): unknown {
  if (!(error instanceof Error) || (error as { code?: unknown }).code !== "ERR_SQLITE_ERROR") return error;
  const remedy = REMEDIES.find(([pattern]) => pattern.test(error.message))?.[1];
  if (!remedy) return error;
  return new Failure("store_failed", `Cannot use the database "${path}": ${error.message}. ${remedy}`, {
    cause: error,
  });
}

function bindable(value: SqlValue): Exclude<SqlValue, undefined> {
  // The driver ends text at a NUL when it reads it back, which would hide the rest of a note.
  return typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value ?? null;
}

/** A record's values as they are stored: lists and objects become JSON text. */
export function columnsOf(values: object): Record<string, SqlValue> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, stored(value)]));
}

/** A value as it is stored. */
export function stored(value: SqlValue | object): SqlValue {
  return value && typeof value === "object" ? JSON.stringify(value) : value;
}

/** One SQLite connection, with its statements prepared once. */
export class Store implements Disposable {
  readonly database: DatabaseSync;
  readonly path: string;
  /** Why the last write failed, until one succeeds. The health check reports it. */
  writeFailure: Failure | undefined;
  /** Set for good once SQLite has found a damaged page. */
  damaged = false;
  /** Runs once a transaction holds the write lock, and may refuse it. */
  beforeWrite: (() => void) | undefined;
  #statements = new Map<string, StatementSync>();

  constructor(database: DatabaseSync, path: string) {
    this.database = database;
    this.path = path;
  }

  #use<T>(sql: string, action: (statement: StatementSync) => T, rowsAsArrays = false): T {
    try {
      let statement = this.#statements.get(sql);
      // SQLite plans a statement again on every run if its LIMIT is a bare parameter.
      if (!statement) {
        this.#statements.set(sql, statement = this.database.prepare(sql.replaceAll("LIMIT ?", "LIMIT +?")));
      }
      (statement as Statement).setReturnArrays(rowsAsArrays);
      return action(statement);
    } catch (error) {
      this.damaged ||= DAMAGE.test(messageOf(error));
      throw explainStoreError(error, this.path);
    }
  }

  /** The first row. */
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#use(sql, (statement) => statement.get(...values.map(bindable)) as Row | undefined);
  }

  /** Every row. */
  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#use(sql, (statement) => statement.all(...values.map(bindable)) as Row[]);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SqlValue[]): Value | undefined {
    return this.#use(sql, (statement) => (statement.get(...values.map(bindable)) as Value[] | undefined)?.[0], true);
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: SqlValue[]): Value[] {
    return this.#use(sql, (statement) => statement.all(...values.map(bindable)).map((row) => row[0] as Value), true);
  }

  /** Runs a statement and gives the number of rows that it changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return this.#use(sql, (statement) => Number(statement.run(...values.map(bindable)).changes));
  }

  /** Inserts a row, and says whether it was new. The table's and columns' names must not come from users. */
  insert(table: string, row: Record<string, SqlValue>, onConflict: "" | "ON CONFLICT DO NOTHING" = ""): boolean {
    const names = Object.keys(row);
    const sql = `INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")}) ${onConflict}`;
    return this.run(sql, ...Object.values(row)) > 0;
  }

  /** Sets some columns of the rows that `where` selects. As for `insert`, names must not come from users. */
  update(table: string, row: Record<string, SqlValue>, where: string, ...values: SqlValue[]): void {
    // Sorted, so that one prepared statement serves each set of columns.
    const names = Object.keys(row).sort();
    if (!names.length) return;
    const sql = `UPDATE ${table} SET ${names.map((name) => `${name} = ?`)} WHERE ${where}`;
    this.run(sql, ...names.map((name) => row[name]), ...values);
  }

  /** Runs synchronous `work` wholly or not at all, and returns once it is on disk. Transactions nest. */
  transaction<T>(work: () => T): T {
    const nested = this.database.isTransaction;
    try {
      // Taking the write lock first makes other processes wait, where upgrading a read lock would fail.
      this.run(nested ? "SAVEPOINT inner" : "BEGIN IMMEDIATE");
      if (!nested) this.beforeWrite?.();
      const result = work();
      this.run(nested ? "RELEASE inner" : "COMMIT");
      this.writeFailure = undefined;
      return result;
    } catch (error) {
      if (this.database.isTransaction) this.database.exec(nested ? "ROLLBACK TO inner; RELEASE inner" : "ROLLBACK");
      if (error instanceof Failure && error.code === "store_failed") this.writeFailure = error;
      throw error;
    }
  }

  /** Runs synchronous reads on one consistent view, which also saves taking a lock for each. */
  snapshot<T>(read: () => T): T {
    if (this.database.isTransaction) return read();
    this.run("BEGIN");
    try {
      return read();
    } finally {
      if (this.database.isTransaction) this.run("ROLLBACK");
    }
  }

  [Symbol.dispose](): void {
    this.database.close();
  }
}
