import { Failure } from "../base/failure.ts";
import type { SqlValue, Store } from "./store.ts";
import type { Thread } from "./thread.ts";

// One JSON value crosses from SQLite faster than 22 columns do.
const THREAD_JSON = `json_object(
  'id', id, 'title', title, 'resume_step', resume_step, 'goal', goal, 'focus', focus, 'next_steps', json(next_steps),
  'project_slug', project_slug, 'status', status, 'blocked_reason', blocked_reason, 'energy', energy,
  'links', json(links), 'source_tool', source_tool, 'source_state', source_state,
  'machine', machine, 'worktree', worktree, 'branch', branch, 'revision', revision,
  'created_at', created_at, 'updated_at', updated_at, 'worked_at', worked_at, 'paused_at', paused_at,
  'snoozed_until', snoozed_until, 'finished_at', finished_at)`;

/** The threads that `clauses`, the SQL after `FROM threads`, selects. */
export function selectThreads(store: Store, clauses: string, ...values: SqlValue[]): Thread[] {
  return store.column<string>(`SELECT ${THREAD_JSON} FROM threads ${clauses}`, ...values).map((json) =>
    JSON.parse(json)
  );
}

/** The threads with these row numbers, in that order. */
export function threadsNumbered(store: Store, numbers: readonly number[]): Thread[] {
  return numbers.flatMap((n) => selectThreads(store, "WHERE n = ?", n));
}

/** The thread with exactly this id, or with this id given to it offline. */
export function findThread(store: Store, id: string): Thread | undefined {
  return selectThreads(store, "WHERE id = coalesce((SELECT thread_id FROM thread_aliases WHERE id = ?1), ?1)", id)[0];
}

const STARTS = "(id >= ?1 AND id < ?1 || '~')";

/** The one thread that an id, or the start of an id, names. */
export function threadById(store: Store, id: string): Thread {
  const exact = findThread(store, id);
  if (exact) return exact;
  // A shorter start could be any short word typed by mistake.
  const [only, ...others] = id.length < 3 ? [] : selectThreads(
    store,
    `WHERE ${STARTS} OR id IN (SELECT thread_id FROM thread_aliases WHERE ${STARTS}) LIMIT 6`,
    id.toLowerCase(),
  );
  if (!only) {
    throw new Failure("not_found", `Cannot find the thread "${id}". list_open_threads and \`adhd-hub list\` show ids.`);
  }
  if (others.length) throw needsSelection(`"${id}" is the start of several ids`, [only, ...others]);
  return only;
}

/** The failure for a call that could mean several threads. */
export function needsSelection(why: string, threads: readonly Thread[], advice = "Name one by its id."): Failure {
  const candidates = threads.map(({ id, title, branch }) => ({ thread_id: id, title, branch: branch || undefined }));
  return new Failure(
    "needs_thread_selection",
    `Cannot tell which thread is meant, so nothing was done: ${why}. ${advice}`,
    {
      details: { candidates },
    },
  );
}
