import { randomId } from "../base/ids.ts";
import { type Call, madeAt, type Place, placeOf } from "./context.ts";
import type { Store } from "./store.ts";

/** Text added to a thread. Notes are never edited. */
export interface Note extends Place {
  id: string;
  /** `source` is an imported issue's body; `late` holds offline values that newer ones had replaced. */
  kind: "progress" | "completion" | "source" | "late";
  content: string;
  source_tool: string;
  created_at: string;
}

/** Notes to add along with a change, by kind. Blank ones are left out. */
export type NewNotes = Partial<Record<Note["kind"], string>>;

/** Stores notes, and gives their text for the search index. */
export function insertNotes(call: Call, threadId: string, notes: NewNotes = {}): string {
  const filled = Object.entries(notes).filter(([, content]) => content?.trim());
  for (const [kind, content] of filled) {
    const origin = { source_tool: call.caller.source_tool ?? "", created_at: madeAt(call), ...placeOf(call.caller) };
    call.store.insert("notes", { id: randomId(12), thread_id: threadId, kind, content, ...origin });
  }
  return filled.map(([, content]) => content).join("\n");
}

/** A page of a thread's notes, newest first. */
export function latestNotes(store: Store, threadId: string, limit: number, offset = 0): Note[] {
  return store.all(
    `SELECT id, kind, content, created_at, source_tool, machine, worktree, branch FROM notes
     WHERE thread_id = ? ORDER BY created_at DESC, rowid DESC LIMIT ? OFFSET ?`,
    threadId,
    limit,
    offset,
  );
}

/** How many notes a thread has. */
export function countNotes(store: Store, threadId: string): number {
  return store.value("SELECT count(*) FROM notes WHERE thread_id = ?", threadId) ?? 0;
}
