import { Failure } from "../../base/failure.ts";
import { clip } from "../../base/text.ts";
import type { Store } from "../store.ts";
import type { Thread } from "../thread.ts";
import { threadsNumbered } from "../threads.ts";
import { threadsWithSealed } from "./older_notes.ts";
import {
  documentMatches,
  documentsOf,
  fieldTexts,
  IN_FIELDS,
  IN_TITLE,
  matchingDocuments,
  threadNumber,
  UNFINISHED_DOCUMENTS,
} from "./search_index.ts";
import { isStopWord } from "./stop_words.ts";
import { camelParts, characterPairs, fold, isUnspaced, plainWord, stem, writtenWords } from "./terms.ts";
import { completions, corrections, isIndexed } from "./vocabulary.ts";

const MOST_WORDS = 64;
const MOST_COMPLETIONS = 40;
/** Matches are counted up to here, since counting more would cost more than finding them. */
const MOST_COUNTED = 500;

/** One word of a query, and the terms that can stand for it. */
interface Wanted {
  term: string;
  /** Completions or corrections. */
  looser: string[];
  /** Set when there are too many completions to list. */
  prefix?: string;
  /** The terms of a camelCase name's parts, which match together. */
  parts: string[];
}

function wantedWord(store: Store, written: string): Wanted {
  const word = plainWord(written);
  const term = stem(word);
  const parts = camelParts(written).map(stem);
  const longer = word.length > 1 ? completions(store, word, MOST_COMPLETIONS + 1) : [];
  const known = longer.length || isIndexed(store, term);
  const looser = [...new Set((known ? longer : corrections(store, word)).map(stem))].filter((other) => other !== term);
  return { term, looser, parts, prefix: longer.length > MOST_COMPLETIONS ? word : undefined };
}

function readQuery(store: Store, query: string): Wanted[] {
  const written = [...new Set(writtenWords(query))].filter(plainWord);
  const telling = written.filter((word) => !isStopWord(fold(word)));
  const words = telling.length ? telling : written;
  if (words.length > MOST_WORDS) {
    throw new Failure("invalid", `Cannot search: query has more than ${MOST_WORDS} words.`);
  }
  return words.flatMap<Wanted>((word) =>
    isUnspaced(word) ? characterPairs(word).map((term) => ({ term, looser: [], parts: [] })) : wantedWord(store, word)
  );
}

/** Terms hold only letters and digits, so quoting them keeps any query from being read as FTS5 syntax. */
function expressionOf(wanted: Wanted[], mark: string, loose: boolean): string {
  const quoted = (term: string) => `"${mark}${term}"`;
  return wanted.map(({ term, looser, prefix, parts }) => {
    const ways = [quoted(term)];
    if (parts.length) ways.push(`(${parts.map(quoted).join(" AND ")})`);
    if (loose) ways.push(...prefix ? [`${quoted(prefix)}*`] : looser.map(quoted));
    return `(${ways.join(" OR ")})`;
  }).join(" AND ");
}

/** The part of a thread's newest note that holds one of these starts, or else the opening of its newest note. */
function noteHolding(store: Store, threadId: string, starts: string[]): string | undefined {
  return store.value(
    `SELECT substr(content, max(1, instr(lower(content), value) - 100), 400)
     FROM (SELECT content FROM notes WHERE thread_id = ?1 ORDER BY created_at DESC LIMIT 200) CROSS JOIN json_each(?2)
     WHERE instr(lower(content), value) LIMIT 1`,
    threadId,
    JSON.stringify(starts.slice(0, 8)),
  ) ??
    store.value(
      "SELECT substr(content, 1, 2000) FROM notes WHERE thread_id = ? ORDER BY created_at DESC LIMIT 1",
      threadId,
    );
}

function snippetOf(store: Store, thread: Thread, wanted: Wanted[]): string {
  // A stem may end in a letter that the word lacks, as "retri" does.
  const starts = wanted.flatMap(({ term, looser, parts }) => [term, ...looser, ...parts]).map((term) =>
    term.replace(/(?<=...)[ie]$/, "")
  );
  const around = (text: string): string | undefined => {
    const folded = fold(text);
    const at = Math.min(...starts.map((start) => folded.indexOf(start)).filter((index) => index >= 0));
    if (at === Infinity) return undefined;
    return at < 80 ? clip(text, 160) : `…${clip(text.slice(at - 40).replace(/^\S{0,20}\s/, ""), 160).toWellFormed()}`;
  };
  const fields = fieldTexts(thread);
  return fields.values().map(around).find(Boolean) ??
    around(noteHolding(store, thread.id, starts) ?? "") ??
    clip(fields.find(Boolean) ?? thread.title, 160);
}

/** The threads that hold every word once their sealed notes count too. */
function matchesWithOlderNotes(store: Store, wanted: Wanted[], from: number, limit: number): number[] {
  const words = wanted.map((word) => expressionOf([word], "", true)).map((expression) => ({
    expression,
    sealedIn: threadsWithSealed(store, expression),
  }));
  const candidates = new Set(words.flatMap(({ sealedIn }) => [...sealedIn]));
  const holdsAll = (document: number) =>
    words.every(({ expression, sealedIn }) =>
      sealedIn.has(threadNumber(document)) || documentMatches(store, document, expression)
    );
  return candidates.size ? documentsOf(store, candidates, from).values().filter(holdsAll).take(limit).toArray() : [];
}

/** What a search found. */
interface Matches {
  hits: { thread: Thread; snippet: string }[];
  /** How many more threads match, counted up to 500. */
  omitted: number;
}

/** Finds the threads that hold every word of a query: title matches first, then fields, then notes. */
export function searchThreads(store: Store, query: string, limit: number, includeDone: boolean): Matches {
  const wanted = readQuery(store, query);
  if (!wanted.length) return { hits: [], omitted: 0 };
  const from = includeDone ? 0 : UNFINISHED_DOCUMENTS;
  const recent = matchingDocuments(store, expressionOf(wanted, "", true), from, limit + MOST_COUNTED);
  const anywhere = recent.length > limit
    ? recent
    : [...new Set([...recent, ...matchesWithOlderNotes(store, wanted, from, limit + 1)])];
  const best = new Set<number>();
  const wantedCount = Math.min(limit, anywhere.length);
  const closer = [
    expressionOf(wanted, IN_TITLE, false),
    expressionOf(wanted, IN_TITLE, true),
    expressionOf(wanted, IN_FIELDS, true),
  ];
  for (const expression of new Set(closer)) {
    if (best.size < wantedCount) {
      for (const document of matchingDocuments(store, expression, from, limit)) best.add(document);
    }
  }
  const documents = [...new Set([...best, ...anywhere.slice(0, limit)])].slice(0, limit);
  const hits = threadsNumbered(store, documents.map(threadNumber)).map((thread) => ({
    thread,
    snippet: snippetOf(store, thread, wanted),
  }));
  return { hits, omitted: anywhere.length - hits.length };
}
