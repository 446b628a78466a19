import type { Store } from "../store.ts";
import { countByState } from "../thread_lists.ts";
import { matchingDocuments, UNFINISHED_DOCUMENTS } from "./search_index.ts";
import { isDull } from "./stop_words.ts";
import { synonymsOf } from "./synonyms.ts";
import { plainWords, stem } from "./terms.ts";
import { completions, corrections } from "./vocabulary.ts";

const MOST_WORDS = 32;
/** A word in this many threads is common, and its list is read no further. */
const COMMON = 150;
/** Rarity is judged as in a Hub no smaller or larger than these, so that a score means the same in any. */
const [SMALL_HUB, LARGE_HUB] = [300, 4_000];
/** How fully a synonym, and a corrected typo, stand for a word. */
const [SYNONYM, CORRECTION] = [0.6, 0.8];
/** A word that no thread has is often just chat, so it counts against a match a little less. */
const UNKNOWN_WORD = 0.8;

/** A telling word of a task, and where it is found. */
export interface Clue {
  word: string;
  term: string;
  /** The terms that stand for it, each with how fully. */
  standIns: Map<string, number>;
  /** Unfinished threads' documents that hold a stand-in, each with how fully. */
  documents: Map<number, number>;
  common: boolean;
  rarity: number;
}

/** Words that the stemmer keeps apart though they are kin: counter and count, transcription and transcribe. */
function kinOf(store: Store, term: string): string[] {
  const root = term.slice(0, Math.max(5, term.length - 3));
  return term.length < 5
    ? []
    : completions(store, root, 12).map(stem).filter((other) => other !== term && other.length <= root.length + 4);
}

function clueOf(store: Store, term: string, word: string, hubSize: number, widely: boolean): Clue {
  const holding = (terms: string[]) =>
    terms.length
      ? matchingDocuments(store, terms.map((one) => `"${one}"`).join(" OR "), UNFINISHED_DOCUMENTS, COMMON)
      : [];
  const weighted = <Key>(keys: Key[], fully: number) => keys.map((key) => [key, fully] as const);
  const exact = holding([term]);
  const corrected = exact.length || word.length < 6 ? [] : corrections(store, word).map(stem);
  const direct = corrected.length ? holding(corrected) : exact;
  const common = direct.length === COMMON;
  const synonyms = [...new Set([...synonymsOf(term), ...widely ? kinOf(store, term) : []])];
  const indirect = common || !widely ? [] : holding(synonyms);
  const frequency = direct.length + indirect.length / 4;
  return {
    word,
    term,
    standIns: new Map([...weighted(synonyms, SYNONYM), ...weighted(corrected, CORRECTION), [term, 1]]),
    documents: new Map([...weighted(indirect, SYNONYM), ...weighted(direct, 1)]),
    common,
    rarity: Math.log(1 + hubSize / Math.max(1, frequency)) * (frequency ? 1 : UNKNOWN_WORD),
  };
}

/** The first few dozen telling words of a task, looked up. `widely` also finds threads by synonyms alone. */
export function cluesOf(store: Store, task: string, widely: boolean): Clue[] {
  const words = plainWords(task).slice(0, 8 * MOST_WORDS);
  // "Home page" may be stored as "homepage".
  const compounds = words.slice(1).map((word, at) => words[at] + word).filter((word) =>
    word.length > 6 && completions(store, word, 1).length
  );
  const telling = new Map(
    [...words, ...compounds].map((word) => [stem(word), word] as const).filter(([term]) => !isDull(term)),
  );
  const { active, paused, blocked } = countByState(store);
  const hubSize = Math.min(Math.max(active + paused + blocked, SMALL_HUB), LARGE_HUB);
  return [...telling].slice(0, MOST_WORDS).map(([term, word]) => clueOf(store, term, word, hubSize, widely));
}
