import type { Store } from "../store.ts";
import type { Thread } from "../thread.ts";
import { threadsNumbered } from "../threads.ts";
import { IN_FIELDS, matchingDocuments, threadNumber, UNFINISHED_DOCUMENTS } from "./search_index.ts";
import { isStopWord } from "./stop_words.ts";
import { plainWords, stem } from "./terms.ts";

/** An unfinished thread that resembles a task. */
export interface Overlap {
  thread: Thread;
  /** From 0 to 1. */
  score: number;
  likely_duplicate: boolean;
  reason: string;
}

/** The unfinished threads that resemble a task, best first. */
export function findOverlap(store: Store, task: string, limit: number): Overlap[] {
  const terms = new Set(plainWords(task).filter((word) => !isStopWord(word)).map(stem));
  const scores = new Map<number, number>();
  for (const term of terms) {
    for (const document of matchingDocuments(store, `"${IN_FIELDS}${term}"`, UNFINISHED_DOCUMENTS, 500)) {
      scores.set(document, (scores.get(document) ?? 0) + 1 / terms.size);
    }
  }
  return [...scores].filter(([, score]) => score > 0.4).sort((a, b) => b[1] - a[1]).slice(0, limit).flatMap((
    [document, score],
  ) =>
    threadsNumbered(store, [threadNumber(document)]).map((thread) => ({
      thread,
      score,
      likely_duplicate: score > 0.6,
      reason: "shares words",
    }))
  );
}
