// A task overlaps a thread when they share rare words, and those words cover much of both the task and the title.
// The weights and thresholds were tuned on the `tune` half of tests/fixtures/overlap.
import type { Store } from "../store.ts";
import type { Thread } from "../thread.ts";
import { threadsNumbered } from "../threads.ts";
import { type Clue, cluesOf } from "./overlap_clues.ts";
import {
  IN_FIELDS,
  IN_TITLE,
  indexedTerms,
  matchingDocuments,
  threadNumber,
  UNFINISHED_DOCUMENTS,
} from "./search_index.ts";
import { isDull } from "./stop_words.ts";

/** What a word is worth outside the title. */
const [IN_FIELDS_WORTH, IN_NOTES_WORTH] = [0.9, 0.4];
/** The share of the score that comes from covering the task; the rest, from covering the title. */
const TASK_SHARE = 0.75;
/** About two rare words. Less than this is discounted, unless it is all that the task and the title say. */
const ENOUGH_EVIDENCE = 12;
const SHORTLIST = 20;

/** Scores from which a thread is a weak match, related, and likely the same work. */
export const OVERLAP = { weak: 0.1, related: 0.3, likely: 0.45 } as const;

/** An unfinished thread that resembles a task. */
export interface Overlap {
  thread: Thread;
  /** From 0 to 1. */
  score: number;
  likely_duplicate: boolean;
  reason: string;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The documents most worth scoring, from the words' lists alone. */
function shortlist(store: Store, clues: Clue[]): number[] {
  const tally = new Map<number, number>();
  for (const { documents, rarity } of clues) {
    for (const [document, fully] of documents) tally.set(document, (tally.get(document) ?? 0) + fully * rarity);
  }
  const best = [...tally].sort((a, b) => b[1] - a[1]).slice(0, SHORTLIST).map(([document]) => document);
  // Common words' lists were cut short, so an old thread that has only those must be asked for.
  const common = clues.filter((clue) => clue.common).slice(0, 6).map(({ term }) => `"${IN_TITLE}${term}"`);
  const neighbours = common.slice(1).map((term, at) => `(${common[at]} AND ${term})`).join(" OR ");
  const titled = neighbours
    ? [common.join(" AND "), neighbours].flatMap((expression) =>
      matchingDocuments(store, expression, UNFINISHED_DOCUMENTS, 8)
    )
    : [];
  return [...new Set([...best, ...titled])];
}

function scoreOf(clues: Clue[], indexed: string): { score: number; shared: string[] } {
  const terms = new Set(indexed.split(" "));
  const worth = (term: string) =>
    !terms.has(term)
      ? 0
      : terms.has(IN_TITLE + term)
      ? 1
      : terms.has(IN_FIELDS + term)
      ? IN_FIELDS_WORTH
      : IN_NOTES_WORTH;
  const matches = clues.map(({ word, standIns, rarity }) => {
    let best = 0;
    for (const [term, fully] of standIns) best = Math.max(best, fully * worth(term));
    return { word, evidence: best * rarity };
  });
  const evidence = sum(matches.map((match) => match.evidence));
  const title = [...terms].filter((term) => term[0] === IN_TITLE).map((term) => term.slice(1)).filter((term) =>
    !isDull(term)
  );
  const ofTask = evidence / sum(clues.map(({ rarity }) => rarity));
  const ofTitle = sum(title.map((term) => Math.max(...clues.map(({ standIns }) => standIns.get(term) ?? 0)))) /
    (title.length || 1);
  const confidence = Math.max(Math.min(1, evidence / ENOUGH_EVIDENCE), Math.min(ofTask, ofTitle));
  return {
    score: (TASK_SHARE * ofTask + (1 - TASK_SHARE) * ofTitle) * confidence,
    shared: matches.filter((match) => match.evidence).map(({ word }) => word),
  };
}

function verdict(score: number): string {
  return score >= OVERLAP.likely ? "likely the same work" : score >= OVERLAP.related ? "related" : "a weak match";
}

/** The unfinished threads, in any project, that resemble a task by at least the score `least`; best first. */
export function findOverlap(store: Store, task: string, limit: number, least: number = OVERLAP.weak): Overlap[] {
  // A likely duplicate shares some word outright, and each new thread waits for that check.
  const clues = cluesOf(store, task, least < OVERLAP.likely);
  const scored = shortlist(store, clues).map(threadNumber).map((n) => ({
    n,
    ...scoreOf(clues, indexedTerms(store, n)),
  }))
    .sort((a, b) => b.score - a.score);
  // Beside a clear match, weak ones are noise.
  const floor = Math.max(least, (scored[0]?.score ?? 0) / 3);
  return scored.filter(({ score }) => score >= floor).slice(0, limit).flatMap(({ n, score, shared }) =>
    threadsNumbered(store, [n]).map((thread) => ({
      thread,
      score: Math.round(score * 100) / 100,
      likely_duplicate: score >= OVERLAP.likely,
      reason: `${verdict(score)}: ${shared.slice(0, 6).join(", ")}`,
    }))
  );
}
