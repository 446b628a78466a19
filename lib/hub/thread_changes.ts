import { Failure } from "../base/failure.ts";
import { newThreadId, randomId } from "../base/ids.ts";
import { type Call, madeAt, type Place, placeOf } from "./context.ts";
import { insertNotes, type NewNotes } from "./notes.ts";
import { indexThread } from "./search/search_index.ts";
import { columnsOf, stored } from "./store.ts";
import type { Thread, ThreadFields } from "./thread.ts";

/** New values for a thread. Undefined keeps the stored value. */
export type ThreadPatch = Partial<ThreadFields & Place & Pick<Thread, "source_tool" | "source_state" | "worked_at">>;

/** How history records a change. */
export interface ChangeOptions {
  /** One word for people: `checkpoint`, `pause`, `edit`, `refresh`. */
  action: string;
  /** Housekeeping, which must not make a stale thread look fresh. */
  quiet?: boolean;
  /** Changes that share a batch are undone together. */
  batch?: string;
  notes?: NewNotes;
}

const BLANK: Omit<ThreadFields, "title" | "project_slug"> = {
  status: "open",
  goal: "",
  focus: "",
  next_steps: [],
  resume_step: "",
  blocked_reason: "",
  energy: "unknown",
  links: [],
  paused_at: null,
  snoozed_until: null,
};

/** The fields that history keeps. */
const HISTORY_FIELDS = ["title", "project_slug", ...Object.keys(BLANK)] as readonly (keyof ThreadFields)[];

function differences(from: Partial<Thread>, to: Partial<Thread>): Partial<Thread> {
  const differs = ([name, value]: [string, Thread[keyof Thread]]) =>
    value !== undefined && stored(value) !== stored(from[name as keyof Thread] ?? null);
  return Object.fromEntries(Object.entries(to).filter(differs));
}

function jsonOf(names: readonly (keyof ThreadFields)[], values: Partial<ThreadFields>): string {
  return JSON.stringify(values, [...names]);
}

/** When a thread that took this status at that time was finished, if it was. */
export function finishedAt(status: Thread["status"], at: string): string | null {
  return status === "done" || status === "dismissed" ? at : null;
}

function record(call: Call, thread: Thread, { action, batch }: ChangeOptions, before: string, after: string): void {
  call.store.insert("changes", {
    id: randomId(16),
    thread_id: thread.id,
    action,
    batch,
    late: call.caller.queued_ms === undefined ? 0 : 1,
    created_at: madeAt(call),
    source_tool: call.caller.source_tool ?? "",
    ...placeOf(call.caller),
    before,
    after,
  });
}

/** Stores a new thread. Call it inside a transaction, with a project that exists. */
export function createThread(
  call: Call,
  values: ThreadPatch & Pick<Thread, "title" | "project_slug">,
  { id = newThreadId(), notes }: { id?: string; notes?: NewNotes } = {},
): Thread {
  const at = madeAt(call);
  const blank = { ...BLANK, ...placeOf({}), source_tool: "", source_state: "", worked_at: null };
  const given = differences(blank, values);
  const { title, project_slug, status = "open" } = values;
  const times = { created_at: at, updated_at: at, finished_at: finishedAt(status, at) };
  const thread: Thread = { id, title, project_slug, ...blank, ...given, revision: 1, ...times };
  call.store.insert("threads", columnsOf(thread));
  record(call, thread, { action: "create" }, "{}", jsonOf(HISTORY_FIELDS, given));
  indexThread(call.store, thread, undefined, insertNotes(call, id, notes));
  return thread;
}

/** Changes a thread, adds any notes, and keeps the earlier values in its history. Call it inside a transaction. */
export function changeThread(call: Call, thread: Thread, patch: ThreadPatch, options: ChangeOptions): Thread {
  const at = madeAt(call);
  const changes = differences(thread, patch);
  if (changes.status) changes.finished_at = finishedAt(changes.status, at);
  if (!options.quiet && at > thread.updated_at) changes.updated_at = at;
  const fields = HISTORY_FIELDS.filter((name) => name in changes);
  if (fields.length) {
    changes.revision = thread.revision + 1;
    record(call, thread, options, jsonOf(fields, thread), jsonOf(fields, changes));
  }
  const changed = { ...thread, ...changes };
  call.store.update("threads", columnsOf(changes), "id = ?", thread.id);
  indexThread(call.store, changed, thread, insertNotes(call, thread.id, options.notes));
  return changed;
}

/** Fails with `conflict` when another writer changed the thread after the revision that the caller saw. */
export function checkRevision(thread: Thread, expected: number | undefined): void {
  if (expected === undefined || expected === thread.revision) return;
  throw new Failure(
    "conflict",
    `Cannot change thread ${thread.id}: it is at revision ${thread.revision}, not ${expected}. Read it again first.`,
    { details: { revision: thread.revision } },
  );
}
