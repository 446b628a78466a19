// Dealing with stale work. Nothing here happens unless someone asks.
import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { randomId } from "../../base/ids.ts";
import { type Receipt, receiptOf } from "../deliveries.ts";
import * as fields from "../fields.ts";
import { selectChanges, undoChange } from "../history.ts";
import type { Operation } from "../operation.ts";
import { parseWhen } from "../parse_when.ts";
import { threadMeant } from "../pick_thread.ts";
import { projectNamed } from "../projects.ts";
import type { Thread } from "../thread.ts";
import { changeThread } from "../thread_changes.ts";
import { countThreads, listThreads, staleFilter } from "../thread_lists.ts";

/** `get_stale_thread` */
export const getStaleThread: Operation<typeof fields.nothing, { thread: Thread | null; stale_count: number }> = {
  description: 'The thread that has been stale longest, to ask "still relevant?" about.',
  input: fields.nothing,
  access: "agent",
  effect: "read",
  run: (call) => ({
    thread: listThreads(call, staleFilter(call), 1, 0, "ASC")[0] ?? null,
    stale_count: countThreads(call, staleFilter(call)),
  }),
};

const keepInput = z.object({ thread_id: fields.id });

/** `keep_thread` */
export const keepThread: Operation<typeof keepInput, Receipt> = {
  description: "Say that a thread is still relevant, which ends its staleness and any snooze.",
  input: keepInput,
  access: "agent",
  effect: "write",
  run: (call, { thread_id }) =>
    receiptOf(changeThread(call, threadMeant(call, thread_id), { snoozed_until: null }, { action: "keep" })),
};

const snoozeInput = keepInput.extend({
  until: fields.filledText(64).default("7d").describe("A time, or a span such as 3d"),
});

/** `snooze_thread` */
export const snoozeThread: Operation<typeof snoozeInput, Receipt & { snoozed_until: string }> = {
  description: "Keep a thread out of next-up and stale lists for a while.",
  input: snoozeInput,
  access: "agent",
  effect: "write",
  route: "POST /api/threads/{thread_id}/snooze",
  run(call, { thread_id, until }) {
    const snoozed_until = parseWhen(call, until, "until");
    if (snoozed_until <= call.now().toISOString()) {
      throw new Failure("invalid", `Cannot snooze: until "${until}" has passed.`);
    }
    const thread = changeThread(call, threadMeant(call, thread_id), { snoozed_until }, {
      action: "snooze",
      quiet: true,
    });
    return { ...receiptOf(thread), snoozed_until };
  },
};

const shelveInput = z.object({ older_than_days: z.number().min(1).max(36_500), project_slug: fields.slug.optional() });

/** `shelve_threads` */
export const shelveThreads: Operation<typeof shelveInput, { shelved: number; batch: string }> = {
  description: "Dismiss every thread that has been quiet for this many days, except snoozed ones. It can be undone.",
  input: shelveInput,
  access: "owner",
  effect: "write",
  run(call, { older_than_days, project_slug }) {
    const filter = staleFilter(call, project_slug && projectNamed(call.store, project_slug).slug, older_than_days);
    const batch = randomId(10);
    let shelved = 0;
    // A page at a time; each page leaves the filter as it is shelved.
    for (let page; (page = listThreads(call, filter, 1_000, 0, "ASC")).length; shelved += page.length) {
      for (const thread of page) {
        changeThread(call, thread, { status: "dismissed" }, { action: "shelve", quiet: true, batch });
      }
    }
    return { shelved, batch };
  },
};

const unshelveInput = z.object({ batch: fields.id.describe("By default the latest shelving").optional() });

/** `unshelve_threads` */
export const unshelveThreads: Operation<typeof unshelveInput, { restored: number }> = {
  description: "Bring back the threads of one shelving, as they were.",
  input: unshelveInput,
  access: "owner",
  effect: "write",
  run(call, input) {
    const stillShelved =
      "batch IS NOT NULL AND (SELECT status FROM threads WHERE threads.id = thread_id) = 'dismissed'";
    const batch = input.batch ??
      call.store.value<string>(
        `SELECT batch FROM changes INDEXED BY changes_by_batch WHERE ${stillShelved} ORDER BY created_at DESC LIMIT 1`,
      );
    const changes = selectChanges(call.store, `WHERE batch = ? AND ${stillShelved}`, batch);
    for (const change of changes) undoChange(call, change);
    return { restored: changes.length };
  },
};
