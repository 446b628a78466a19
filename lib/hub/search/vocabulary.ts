// Every word that was ever indexed, for completing a prefix and correcting a typo. The index holds only stems.
import type { Store } from "../store.ts";
import { isUnspaced, stem } from "./terms.ts";

function reversed(word: string): string {
  return [...word].reverse().join("");
}

/** Adds plain words to the vocabulary. */
export function learnWords(store: Store, words: Iterable<string>): void {
  const unknown = store.column<string>(
    "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT word FROM search_words)",
    JSON.stringify([...words].filter((word) => word.length > 2 && !isUnspaced(word))),
  );
  for (const word of unknown) store.run("INSERT OR IGNORE INTO search_words VALUES (?, ?)", word, reversed(word));
}

/** Whether any thread has this term. */
export function isIndexed(store: Store, term: string): boolean {
  return ["search", "search_older"].some((table) =>
    store.get(`SELECT 1 FROM ${table} WHERE ${table} MATCH ?`, `"${term}"`)
  );
}

/** Drops those of these words that no indexed thread has any more. */
export function unlearnWords(store: Store, words: Iterable<string>): void {
  for (const word of words) {
    if (!isIndexed(store, stem(word))) store.run("DELETE FROM search_words WHERE word = ?", word);
  }
}

function startingWith(store: Store, column: "word" | "reversed", start: string, limit: number): string[] {
  return JSON.parse(
    store.value<string>(
      `SELECT json_group_array(word) FROM
         (SELECT word FROM search_words WHERE ${column} >= ?1 AND ${column} < ?1 || char(0x10ffff) LIMIT ?2)`,
      start,
      limit,
    )!,
  );
}

/** Up to `limit` known words that start with `prefix`. */
export function completions(store: Store, prefix: string, limit: number): string[] {
  return startingWith(store, "word", prefix, limit);
}

/** Whether one letter added, dropped, replaced, or swapped with its neighbour turns `a` into `b`. */
function oneEditApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1 || a === b) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const same = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
  return same(1, 1) || same(1, 0) || same(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && same(2, 2));
}

/** The known words that are one typo away. A short word or a number has too many such neighbours to guess. */
export function corrections(store: Store, word: string): string[] {
  if (word.length < 4 || /^\d+$/.test(word)) return [];
  // One edit leaves the word intact on one side of its middle letter.
  const middle = word.length >> 1;
  const candidates = new Set([
    ...startingWith(store, "word", word.slice(0, middle), 20_000),
    ...startingWith(store, "reversed", reversed(word.slice(middle + 1)), 20_000),
  ]);
  return [...candidates].filter((candidate) => oneEditApart(word, candidate));
}
