// A long thread's older note terms are sealed into chunks that are never rewritten, so that a checkpoint costs
// the same after ten thousand notes as after ten.
import type { Store } from "../store.ts";

/** A chunk's row id is its thread's row number times this, plus its own number. */
const CHUNKS_A_THREAD = 2 ** 24;

function rangeOf(n: number): [from: bigint, to: bigint] {
  return [BigInt(n * CHUNKS_A_THREAD), BigInt((n + 1) * CHUNKS_A_THREAD - 1)];
}

/** Stores terms as the next chunk of the thread with this row number. */
export function sealTerms(store: Store, n: number, terms: string): void {
  const [from, to] = rangeOf(n);
  const last = store.value<number>(
    "SELECT rowid FROM search_older WHERE rowid BETWEEN ? AND ? ORDER BY rowid DESC LIMIT 1",
    from,
    to,
  );
  store.run("INSERT INTO search_older (rowid, terms) VALUES (?, ?)", last ? BigInt(last + 1) : from, terms);
}

/** Removes a thread's chunks. */
export function unsealTerms(store: Store, n: number): void {
  store.run("DELETE FROM search_older WHERE rowid BETWEEN ? AND ?", ...rangeOf(n));
}

/** The row numbers of the threads with a chunk that matches an FTS5 expression. */
export function threadsWithSealed(store: Store, expression: string): Set<number> {
  const sql =
    `SELECT json_group_array(DISTINCT rowid / ${CHUNKS_A_THREAD}) FROM search_older WHERE search_older MATCH ?`;
  return new Set(JSON.parse(store.value<string>(sql, expression)!));
}
