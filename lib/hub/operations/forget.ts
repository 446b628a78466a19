import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { listBackups, removePartialBackups } from "../backups.ts";
import * as fields from "../fields.ts";
import { connectStore } from "../open_store.ts";
import type { Operation } from "../operation.ts";
import { reindexThreads, unindexThread } from "../search/search_index.ts";
import { plainWords } from "../search/terms.ts";
import { unlearnWords } from "../search/vocabulary.ts";
import type { Store } from "../store.ts";
import { titleFrom } from "../thread.ts";
import { findThread, threadById } from "../threads.ts";

/** A thread that began without a title took one from its first note, so erasing that note takes the title too. */
function eraseTitle(store: Store, threadId: string, title: string): void {
  store.run("UPDATE threads SET title = 'Untitled' WHERE id = ? AND title = ?", threadId, title);
  for (const side of ["before", "after"]) {
    store.run(
      `UPDATE changes SET ${side} = json_set(${side}, '$.title', 'Untitled') WHERE thread_id = ? AND ${side} ->> 'title' = ?`,
      threadId,
      title,
    );
  }
}

/** Erases a note or a whole thread from one database, leaving no trace in its index, free pages or log. */
function erase(store: Store, threadId: string, noteId: string | undefined): void {
  if (!findThread(store, threadId)) return;
  store.transaction(() => {
    const texts = noteId
      ? store.column<string>("SELECT content FROM notes WHERE id = ?", noteId)
      : store.column<string>(
        `SELECT content FROM notes WHERE thread_id = ?1
       UNION ALL SELECT atom FROM changes, json_tree(after) WHERE thread_id = ?1 AND type = 'text'`,
        threadId,
      );
    if (noteId) {
      store.run("DELETE FROM notes WHERE id = ?", noteId);
      for (const text of texts) eraseTitle(store, threadId, titleFrom(text));
      reindexThreads(store, [threadId]);
    } else {
      unindexThread(store, threadId);
      store.run("DELETE FROM threads WHERE id = ?", threadId);
    }
    unlearnWords(store, new Set(texts.flatMap(plainWords)));
    // FTS5 only marks a document as deleted, until its segments are merged.
    for (const table of ["search", "search_older"]) store.run(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
  });
  store.get("PRAGMA wal_checkpoint(TRUNCATE)");
}

const input = z.object({ thread_id: fields.id, note_id: fields.id.describe("Erase only this note").optional() });

/** `forget` */
export const forget: Operation<typeof input, { thread_id: string; note_id?: string }> = {
  description: "Erase a thread with all its history, or one note, from the database and its backups. There is no undo.",
  input,
  access: "owner",
  effect: "task",
  run({ store, dataDir }, { thread_id, note_id }) {
    const { id } = threadById(store, thread_id);
    if (note_id && !store.get("SELECT 1 FROM notes WHERE id = ? AND thread_id = ?", note_id, id)) {
      throw new Failure(
        "not_found",
        `Cannot find the note "${note_id}". \`adhd-hub show ${id}\` gives each note's id.`,
      );
    }
    // Backups first: if one fails, the thread is still there to forget again.
    if (dataDir) removePartialBackups(dataDir, Infinity);
    for (const path of dataDir ? listBackups(dataDir) : []) {
      using backup = connectStore(path);
      erase(backup, id, note_id);
    }
    erase(store, id, note_id);
    return { thread_id: id, note_id };
  },
};
