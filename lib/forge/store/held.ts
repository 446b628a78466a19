import { Failure } from "../../base/failure.ts";
import { columnsOf, type SqlValue, type Store } from "../../hub/store.ts";
import type { Issue } from "../api/shapes.ts";
import type { HoldReason } from "../report.ts";

/** Why something waits for the owner, and what would make it automatic. */
export interface Doubt {
  reason: HoldReason;
  message: string;
}

/** An issue, or an edit of one, that no thread has seen. */
export interface Held extends Doubt {
  key: string;
  /** It changes with the text, so that the owner accepts only what they read. */
  id: string;
  /** Set when this is an edit of an imported issue. */
  thread_id: string | null;
  /** The repository's URL. */
  repository: string;
  held_at: string;
  /** Null once rejected. */
  issue: Issue | null;
}

/** The held issues that `clauses`, the SQL after `FROM forge_held`, selects. */
export function selectHeld(store: Store, clauses: string, ...values: SqlValue[]): Held[] {
  return store.all<Omit<Held, "issue"> & { issue: string | null }>(`SELECT * FROM forge_held ${clauses}`, ...values)
    .map((row) => ({ ...row, issue: JSON.parse(row.issue ?? "null") }));
}

/** What is held, or was rejected, of the issue with this key. */
export function heldByKey(store: Store, key: string): Held | undefined {
  return selectHeld(store, "WHERE key = ?", key)[0];
}

/** The held issue with this id. */
export function heldById(store: Store, id: string): Held & { issue: Issue } {
  const [held] = selectHeld(store, "WHERE id = ?", id.trim().toLowerCase());
  if (held?.issue) return { ...held, issue: held.issue };
  const cause = "it was settled, or edited again since you saw it. `adhd-hub inbox review` shows what waits";
  throw new Failure("not_found", `Cannot find the held issue "${id}": ${cause}.`);
}

/** Stores a held issue in place of its earlier version. */
export function saveHeld(store: Store, held: Held): void {
  releaseHeld(store, held.key);
  store.insert("forge_held", columnsOf(held));
}

/** Drops what is held of an issue. */
export function releaseHeld(store: Store, key: string): void {
  store.run("DELETE FROM forge_held WHERE key = ?", key);
}
