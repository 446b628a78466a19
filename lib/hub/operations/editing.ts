import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { statusAfter } from "../checkpoint.ts";
import { type Receipt, receiptOf } from "../deliveries.ts";
import * as fields from "../fields.ts";
import { type Change, selectChanges, undoChange } from "../history.ts";
import { latestNotes } from "../notes.ts";
import type { Operation } from "../operation.ts";
import { threadMeant } from "../pick_thread.ts";
import { ensureProject } from "../project_identity.ts";
import { STATUSES } from "../thread.ts";
import { changeThread, checkRevision } from "../thread_changes.ts";

const editInput = z.object({
  title: fields.title.min(1, "must not be empty"),
  goal: fields.field,
  focus: fields.field,
  next_steps: fields.steps,
  resume_step: fields.field,
  blocked_reason: fields.field,
  status: z.enum(STATUSES),
  energy: fields.energy,
  links: fields.links,
  project_slug: fields.filledText(100).describe("Moves the thread"),
  content: fields.note.describe("A note to append"),
  expected_revision: z.int(),
}).partial().extend({ thread_id: fields.id });

/** `edit_thread` */
export const editThread: Operation<typeof editInput, Receipt> = {
  description: "Correct a thread's fields or add a note, without resuming it or counting as work on it.",
  input: editInput,
  access: "agent",
  effect: "write",
  route: "POST /api/threads/{thread_id}",
  run(call, { thread_id, content, expected_revision, project_slug, ...values }) {
    const thread = threadMeant(call, thread_id);
    checkRevision(thread, expected_revision);
    const status = values.status ?? (thread.finished_at ? undefined : statusAfter(values, thread));
    const moved = project_slug && ensureProject(call, { project_slug }).slug;
    const blocked_reason = values.blocked_reason ?? (status === "open" ? "" : undefined);
    const edited = changeThread(call, thread, { ...values, status, blocked_reason, project_slug: moved }, {
      action: "edit",
      notes: { progress: content },
    });
    return receiptOf(edited);
  },
};

const historyInput = z.object({ thread_id: fields.id, limit: fields.limit(50, 200), offset: fields.offset });

/** `get_history` */
export const getHistory: Operation<typeof historyInput, { items: Change[]; total: number }> = {
  description: "A page of a thread's changes, newest first, each with its earlier values.",
  input: historyInput,
  access: "agent",
  effect: "read",
  route: "GET /api/threads/{thread_id}/history",
  run(call, { thread_id, limit, offset }) {
    const { store } = call;
    const { id } = threadMeant(call, thread_id);
    return {
      items: selectChanges(
        store,
        "WHERE thread_id = ? ORDER BY created_at DESC, rowid DESC LIMIT ? OFFSET ?",
        id,
        limit,
        offset,
      ),
      total: store.value("SELECT count(*) FROM changes WHERE thread_id = ?", id) ?? 0,
    };
  },
};

const undoInput = z.object({
  thread_id: fields.id,
  change_id: fields.id.describe("By default the latest change").optional(),
});

/** `undo_change` */
export const undoOneChange: Operation<typeof undoInput, Receipt & { undone: string }> = {
  description: "Put back the values from before one change. The undo is itself a change, and can be undone.",
  input: undoInput,
  access: "agent",
  effect: "write",
  route: "POST /api/threads/{thread_id}/undo",
  run(call, { thread_id, change_id }) {
    const { id } = threadMeant(call, thread_id);
    const [change] = change_id
      ? selectChanges(call.store, "WHERE thread_id = ? AND id = ?", id, change_id)
      : selectChanges(call.store, "WHERE thread_id = ? ORDER BY created_at DESC, rowid DESC LIMIT 1", id);
    if (!change) throw new Failure("not_found", `Cannot undo: thread ${id} has no change "${change_id}".`);
    const [note] = change_id ? [] : latestNotes(call.store, id, 1);
    if (note && note.created_at > change.created_at) {
      const ways =
        `Erase it with \`adhd-hub forget ${id} --note ${note.id}\`, or name a change from \`adhd-hub show ${id} --history\``;
      throw new Failure("invalid", `Cannot undo: the last thing saved was a note, and notes are kept. ${ways}.`);
    }
    return { ...receiptOf(undoChange(call, change)), undone: change.action };
  },
};
