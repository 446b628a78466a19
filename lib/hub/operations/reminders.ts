import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { randomId } from "../../base/ids.ts";
import * as fields from "../fields.ts";
import type { Operation } from "../operation.ts";
import { parseWhen } from "../parse_when.ts";
import { threadMeant } from "../pick_thread.ts";
import { dueReminders, liveReminders, MOST_REMINDERS, type Reminder, REMINDER_KINDS } from "../reminders.ts";

const setInput = z.object({
  message: fields.filledText(500),
  kind: z.enum(REMINDER_KINDS).default("once"),
  due_at_iso: fields.text(64).describe("Without an offset, in the owner's time zone. Default: now.").optional(),
  thread_id: fields.text(64).optional(),
});

/** `set_reminder` */
export const setReminder: Operation<typeof setInput, Reminder> = {
  description: "Remind the owner once, in every session, daily, or on random days.",
  input: setInput,
  access: "agent",
  effect: "write",
  tool: "default",
  route: "POST /api/reminders",
  run(call, { message, kind, due_at_iso, thread_id }) {
    const thread = thread_id ? threadMeant(call, thread_id) : undefined;
    if (thread?.finished_at) {
      throw new Failure(
        "invalid",
        `Cannot set the reminder: thread_id "${thread.id}" is finished, so it would never be due. Leave it out.`,
      );
    }
    if (liveReminders(call).length >= MOST_REMINDERS) {
      throw new Failure(
        "too_large",
        `Cannot set the reminder: the limit is ${MOST_REMINDERS}. Cancel some with \`adhd-hub remind --cancel ID\`.`,
      );
    }
    const created_at = call.now().toISOString();
    const due_at = due_at_iso ? parseWhen(call, due_at_iso, "due_at_iso") : created_at;
    const reminder = {
      id: randomId(8),
      message,
      kind,
      due_at,
      thread_id: thread?.id ?? null,
      created_at,
      acknowledged_at: null,
    };
    call.store.insert("reminders", reminder);
    return reminder;
  },
};

const listInput = z.object({ thread_id: fields.id.optional(), limit: fields.limit(50, MOST_REMINDERS) });

/** `list_reminders` */
export const listReminders: Operation<typeof listInput, { items: (Reminder & { due: boolean })[]; omitted: number }> = {
  description: "List the reminders that are set, soonest first, and say which are due.",
  input: listInput,
  access: "agent",
  effect: "read",
  tool: "all",
  route: "GET /api/reminders",
  run(call, { thread_id, limit }) {
    const wanted = thread_id && threadMeant(call, thread_id).id;
    const due = new Set(dueReminders(call).map(({ id }) => id));
    const all = liveReminders(call).filter((reminder) => !wanted || reminder.thread_id === wanted);
    const items = all.slice(0, limit).map((reminder) => ({ ...reminder, due: due.has(reminder.id) }));
    return { items, omitted: all.length - items.length };
  },
};

const settleInput = z.object({ reminder_id: fields.id, action: z.enum(["acknowledge", "cancel", "restore"]) });

/** `settle_reminder` */
export const settleReminder: Operation<typeof settleInput, { reminder_id: string; ended: boolean }> = {
  description: "Acknowledge a reminder (a daily or random one comes back later), cancel it for good, or undo either.",
  input: settleInput,
  access: "agent",
  effect: "write",
  run(call, { reminder_id, action }) {
    const kind = call.store.value<Reminder["kind"]>("SELECT kind FROM reminders WHERE id = ?", reminder_id);
    if (!kind) {
      throw new Failure("not_found", `Cannot find the reminder "${reminder_id}". \`adhd-hub remind\` lists them.`);
    }
    const now = action === "restore" ? null : call.now().toISOString();
    const ended = action === "cancel" || (action === "acknowledge" && (kind === "once" || kind === "session"));
    call.store.run(
      "UPDATE reminders SET acknowledged_at = ?, cancelled_at = ? WHERE id = ?",
      now,
      ended ? now : null,
      reminder_id,
    );
    return { reminder_id, ended };
  },
};
