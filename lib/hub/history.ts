import type { Call, Place } from "./context.ts";
import { findProject } from "./projects.ts";
import { columnsOf, type SqlValue, type Store } from "./store.ts";
import type { Thread, ThreadFields } from "./thread.ts";
import { changeThread, finishedAt } from "./thread_changes.ts";
import { threadById } from "./threads.ts";

/** One entry of a thread's history: the fields that changed, before and after. */
export interface Change extends Place {
  id: string;
  thread_id: string;
  action: string;
  source_tool: string;
  created_at: string;
  before: Partial<ThreadFields>;
  after: Partial<ThreadFields>;
}

/** The changes that `clauses`, the SQL after `FROM changes`, selects. */
export function selectChanges(store: Store, clauses: string, ...values: SqlValue[]): Change[] {
  return store.all<Omit<Change, "before" | "after"> & { before: string; after: string }>(
    `SELECT id, thread_id, action, source_tool, machine, worktree, branch, created_at, before, after FROM changes ${clauses}`,
    ...values,
  ).map((row) => ({ ...row, before: JSON.parse(row.before), after: JSON.parse(row.after) }));
}

/** Puts back the values from before a change, as a new change. Undoing a creation dismisses the thread. */
export function undoChange(call: Call, { thread_id, action, before }: Change): Thread {
  // The project may have been renamed or merged since.
  const project_slug = before.project_slug && findProject(call.store, before.project_slug)?.slug;
  const patch = action === "create" ? { status: "dismissed" as const } : { ...before, project_slug };
  // These left the thread as stale as it was, and so does taking them back.
  const quiet = action === "snooze" || action === "shelve";
  return changeThread(call, threadById(call.store, thread_id), patch, { action: "undo", quiet });
}

/** Gives each field the value of its latest change, after two copies' histories were joined. */
export function replayHistory(store: Store, threadId: string): void {
  const changes = selectChanges(store, "WHERE thread_id = ? ORDER BY created_at, rowid", threadId);
  // The other Hub's name for the project means nothing here.
  const { project_slug: _, ...latest } = changes.reduce<Change["after"]>(
    (values, { after }) => Object.assign(values, after),
    {},
  );
  const thread = threadById(store, threadId);
  const statusAt = changes.findLast(({ after }) => after.status)?.created_at ?? thread.updated_at;
  const columns = columnsOf({
    ...latest,
    finished_at: finishedAt(latest.status ?? thread.status, statusAt),
    revision: thread.revision + 1,
  });
  store.update("threads", columns, "id = ?", threadId);
}
