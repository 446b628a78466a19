// The writes that agents and the CLI make. Each may wait in an outbox, so each is applied at most once.
import * as z from "zod";
import { type CheckpointReceipt, saveCheckpoint } from "../checkpoint.ts";
import { deliverOnce, type Receipt, receiptOf } from "../deliveries.ts";
import * as fields from "../fields.ts";
import { latestNotes } from "../notes.ts";
import type { Operation } from "../operation.ts";
import { STATUSES } from "../thread.ts";
import { findThread } from "../threads.ts";

/** A receipt; a repeated delivery gives only its common part. */
export type Saved = Receipt & Partial<CheckpointReceipt>;

/** Agents mix up the names that these tools use for the same thing. */
const ALIASES = { note: "content", next_step: "resume_step" };

const progress = z.object({
  thread_id: fields.text(64).describe("The thread to update. Omit to pick by title or start one."),
  title: fields.title.describe("One finishable outcome"),
  goal: fields.field.describe("What done looks like"),
  focus: fields.field.describe("What is being done now"),
  next_steps: fields.steps.describe("What remains; [] when nothing does"),
  resume_step: fields.field.describe("The concrete first action on return"),
  content: fields.note.describe("A note to append"),
  blocked_reason: fields.field.describe('Blocks the thread; "" unblocks'),
  ...fields.projectHints,
  source_tool: fields.name,
  force_new_thread: z.boolean(),
  create_thread_if_missing: z.boolean(),
  expected_revision: z.int().describe("Fail if the thread changed since"),
}).partial();

/** `upsert_progress` */
export const upsertProgress: Operation<typeof progress, Saved> = {
  description:
    'Open or checkpoint a work thread. Omitted fields are kept; "" or [] clears one. Reuse the thread_id it returns.',
  input: progress,
  aliases: ALIASES,
  access: "agent",
  effect: "write",
  tool: "default",
  route: "POST /api/progress",
  run: (call, input) => deliverOnce(call, input, () => saveCheckpoint(call, input, "checkpoint")),
};

const wholeThread = progress.extend({
  summary: fields.title.describe("The title").optional(),
  status: z.enum(STATUSES).optional(),
  energy: fields.energy.optional(),
  links: fields.links.optional(),
});

/** `upsert_thread` */
export const upsertThread: Operation<typeof wholeThread, Saved> = {
  description: "As upsert_progress, and also sets status, energy and links.",
  input: wholeThread,
  aliases: ALIASES,
  access: "agent",
  effect: "write",
  tool: "all",
  run: (call, { summary, ...input }) =>
    deliverOnce(
      call,
      { ...input, summary },
      () => saveCheckpoint(call, { ...input, title: summary || input.title }, "checkpoint"),
    ),
};

const capture = wholeThread.pick({
  goal: true,
  next_steps: true,
  resume_step: true,
  content: true,
  energy: true,
  links: true,
})
  .extend({ title: fields.title.min(1, "must not be empty"), ...fields.projectHints });

/** `add_thread` */
export const addThread: Operation<typeof capture, Saved> = {
  description: "Capture a new thread for later, without taking the place of the one being worked on.",
  input: capture,
  access: "agent",
  effect: "write",
  route: "POST /api/threads",
  run: (call, input) =>
    deliverOnce(call, input, () => saveCheckpoint(call, { ...input, force_new_thread: true }, "capture")),
};

const pause = z.object({
  thread_id: fields.id,
  next_step: fields.filledText(fields.LIMITS.field).describe(
    "The Resume cue: a concrete first action, with file or command",
  ),
  ...progress.pick({ content: true, focus: true, next_steps: true, expected_revision: true }).shape,
});

/** `pause_thread` */
export const pauseThread: Operation<typeof pause, Saved> = {
  description: "Save a checkpoint and pause, in one call. Use it before you stop with work unfinished.",
  input: pause,
  aliases: { note: "content", resume_step: "next_step" },
  access: "agent",
  effect: "write",
  tool: "default",
  route: "POST /api/threads/{thread_id}/pause",
  run: (call, { next_step, ...input }) =>
    deliverOnce(
      call,
      { ...input, next_step },
      () => saveCheckpoint(call, { ...input, resume_step: next_step }, "pause"),
    ),
};

const finish = z.object({ thread_id: fields.id, note: fields.note.optional(), expected_revision: z.int().optional() });

function finishing(
  status: "done" | "dismissed",
  description: string,
  route: Operation["route"],
): Operation<typeof finish, Saved> {
  return {
    description,
    input: finish,
    aliases: { content: "note" },
    access: "agent",
    effect: "write",
    tool: "default",
    route,
    run: (call, { note, ...input }) =>
      deliverOnce(call, { ...input, note, status }, () => {
        const thread = findThread(call.store, input.thread_id);
        const repeated = thread?.status === status &&
          (!note || note === latestNotes(call.store, thread.id, 1)[0]?.content);
        return receiptOnly(
          repeated ? receiptOf(thread) : saveCheckpoint(call, { ...input, status, content: note }, "finish"),
        );
      }),
  };
}

function receiptOnly({ completion: _, created_thread: __, ...receipt }: Saved): Saved {
  return receipt;
}

/** `mark_done` */
export const markDone: Operation<typeof finish, Saved> = finishing(
  "done",
  "Finish a thread whose goal is met.",
  "POST /api/threads/{thread_id}/done",
);

/** `dismiss_thread` */
export const dismissThread: Operation<typeof finish, Saved> = finishing(
  "dismissed",
  "Close a thread that will not be finished.",
  "POST /api/threads/{thread_id}/dismiss",
);
