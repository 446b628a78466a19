// Each thread is one FTS5 document holding the distinct terms of its fields and recent notes, so that words match
// across them. older_notes.ts holds the rest.
import { MINUTE } from "../../base/time.ts";
import type { Store } from "../store.ts";
import type { Thread } from "../thread.ts";
import { threadById } from "../threads.ts";
import { sealTerms, unsealTerms } from "./older_notes.ts";
import { plainWords, termsOf } from "./terms.ts";
import { learnWords } from "./vocabulary.ts";
import { wordingOf } from "./wording.ts";

/** Marks a term as found in the title. */
export const IN_TITLE = "_";
/** Marks a term as found in any field, as opposed to a note. */
export const IN_FIELDS = "=";

// A document's id packs "unfinished", the minute of its last update, and the thread's row number. Reading the
// index backwards then gives unfinished and recent threads first, and a query can stop at its limit.
const ROW_NUMBERS = 2 ** 24;
/** Documents of unfinished threads have ids from here up. */
export const UNFINISHED_DOCUMENTS: number = 2 ** 52;

/** The row number of the thread that a document stands for. */
export function threadNumber(document: number): number {
  return document % ROW_NUMBERS;
}

const MOST_OPEN_TERMS = 400;

interface Indexed {
  n: number;
  document: number;
  field_terms: string;
  note_terms: string;
}

/** The searchable fields besides the title, most telling first. */
export function fieldTexts(thread: Thread): string[] {
  return [thread.goal, thread.resume_step, thread.focus, ...thread.next_steps, thread.blocked_reason];
}

function indexedAs(store: Store, threadId: string): Indexed {
  return store.get<Indexed>(
    `SELECT n, coalesce(document, 0) AS document, coalesce(field_terms, '') AS field_terms,
       coalesce(note_terms, '') AS note_terms
     FROM threads LEFT JOIN search_documents USING (n) WHERE id = ?`,
    threadId,
  )!;
}

function write(store: Store, old: Indexed, { n, document, field_terms, note_terms }: Indexed): void {
  if (document === old.document && field_terms === old.field_terms && note_terms === old.note_terms) return;
  if (old.document) store.run("DELETE FROM search WHERE rowid = ?", BigInt(old.document));
  store.run("INSERT INTO search (rowid, terms) VALUES (?, ?)", BigInt(document), `${field_terms} ${note_terms}`);
  const sql = old.document
    ? "UPDATE search_documents SET document = ?2, field_terms = ?3, note_terms = ?4 WHERE n = ?1"
    : "INSERT INTO search_documents VALUES (?, ?, ?, ?)";
  store.run(sql, n, document, field_terms, note_terms);
}

function documentId(thread: Thread, n: number): number {
  const minute = Math.min(Math.max(0, Math.floor(Date.parse(thread.updated_at) / MINUTE)), 2 ** 28 - 1);
  return (thread.finished_at ? 0 : UNFINISHED_DOCUMENTS) + minute * ROW_NUMBERS + n;
}

function fieldTerms(store: Store, thread: Thread): string {
  const titleWords = plainWords(thread.title);
  const words = new Set([...titleWords, ...plainWords(fieldTexts(thread).join("\n"))]);
  learnWords(store, words);
  const inFields = [...termsOf(words)].flatMap((term) => [term, IN_FIELDS + term]);
  return [...[...termsOf(titleWords)].map((term) => IN_TITLE + term), ...inFields].join(" ");
}

/** A thread's note terms with a note's added. Past a few hundred they are sealed, and none are left. */
function withNote(store: Store, n: number, noteTerms: string, content: string): string {
  const words = new Set(plainWords(content));
  learnWords(store, words);
  const terms = [...new Set([...noteTerms.split(" ").filter(Boolean), ...termsOf(words)])];
  if (terms.length <= MOST_OPEN_TERMS) return terms.join(" ");
  sealTerms(store, n, terms.join(" "));
  return "";
}

function indexWordings(store: Store, thread: Thread, n: number): void {
  store.run("DELETE FROM thread_wordings WHERE n = ?", n);
  if (thread.finished_at) return;
  for (const wording of [thread.title, thread.goal].map(wordingOf).filter(Boolean)) {
    store.run("INSERT OR IGNORE INTO thread_wordings VALUES (?, ?)", wording, n);
  }
}

/** Brings the index in step with a thread that is new, or was `before` until now, and with the notes just added. */
export function indexThread(store: Store, thread: Thread, before: Thread | undefined, newNotes: string): void {
  const old = indexedAs(store, thread.id);
  const renamed = !before || before.title !== thread.title || before.goal !== thread.goal;
  if (renamed || before.finished_at !== thread.finished_at) indexWordings(store, thread, old.n);
  const reworded = renamed || fieldTexts(before).join("\n") !== fieldTexts(thread).join("\n");
  const field_terms = reworded ? fieldTerms(store, thread) : old.field_terms;
  const note_terms = newNotes ? withNote(store, old.n, old.note_terms, newNotes) : old.note_terms;
  write(store, old, { n: old.n, document: documentId(thread, old.n), field_terms, note_terms });
}

/** Indexes threads afresh from their stored fields and notes. */
export function reindexThreads(store: Store, threadIds: readonly string[]): void {
  const inDocumentOrder = store.column<string>(
    // FTS5 writes a segment each time that a row id goes down.
    `SELECT id FROM threads WHERE id IN (SELECT value FROM json_each(?))
     ORDER BY finished_at IS NULL, substr(updated_at, 1, 16), n`,
    JSON.stringify(threadIds),
  );
  for (const id of inDocumentOrder) {
    const thread = threadById(store, id);
    const old = indexedAs(store, id);
    indexWordings(store, thread, old.n);
    if (old.document) unsealTerms(store, old.n);
    const notes = store.column<string>("SELECT content FROM notes WHERE thread_id = ?", id).join("\n");
    const terms = { field_terms: fieldTerms(store, thread), note_terms: withNote(store, old.n, "", notes) };
    write(store, old, { n: old.n, document: documentId(thread, old.n), ...terms });
  }
}

/** Takes a thread out of the index, before it is erased. */
export function unindexThread(store: Store, threadId: string): void {
  const { n, document } = indexedAs(store, threadId);
  store.run("DELETE FROM search WHERE rowid = ?", BigInt(document));
  unsealTerms(store, n);
}

/** All of a thread's terms, marked and plain, with spaces between. */
export function indexedTerms(store: Store, n: number): string {
  return store.value("SELECT field_terms || ' ' || note_terms FROM search_documents WHERE n = ?", n) ?? "";
}

/** The documents that match an FTS5 expression: unfinished first, then the most recent. */
export function matchingDocuments(store: Store, expression: string, from: number, limit: number): number[] {
  return JSON.parse(
    store.value<string>(
      `SELECT json_group_array(rowid) FROM
         (SELECT rowid FROM search WHERE search MATCH ? AND rowid >= ? ORDER BY rowid DESC LIMIT ?)`,
      expression,
      BigInt(from),
      limit,
    )!,
  );
}

/** The documents of these threads, in the order that `matchingDocuments` gives. */
export function documentsOf(store: Store, numbers: Iterable<number>, from: number): number[] {
  const sql =
    "SELECT document FROM search_documents WHERE n IN (SELECT value FROM json_each(?)) AND document >= ? ORDER BY 1 DESC";
  return store.column(sql, JSON.stringify([...numbers]), from);
}

/** Whether one document matches an FTS5 expression. */
export function documentMatches(store: Store, document: number, expression: string): boolean {
  return Boolean(store.get("SELECT 1 FROM search WHERE search MATCH ? AND rowid = ?", expression, BigInt(document)));
}
