import { age } from "../../base/time.ts";
import type { Reminder } from "../../hub/reminders.ts";
import type { Action, Submission } from "../visit.ts";

type Settling = "acknowledge" | "cancel" | "restore";

/** The form that settles a reminder. */
export function settlingOf(reminder_id: string, how: Settling): Submission {
  return { action: "/ui/reminders", values: { reminder_id, how } };
}

/** Sets a reminder on a thread. */
export const remind: Action = async ({ invoke, thread_id, now }, { message = "", due_at_iso, kind }) => {
  const set = await invoke("set_reminder", { thread_id, message, due_at_iso, kind: kind as Reminder["kind"] });
  return { say: `Reminder set: due ${age(set.due_at, now)}.`, undo: settlingOf(set.id, "cancel") };
};

/** Acknowledges, cancels or restores a reminder. */
export const settle: Action = async ({ invoke }, { reminder_id = "", how }) => {
  const { ended } = await invoke("settle_reminder", { reminder_id, action: how as Settling });
  if (how === "restore") return { say: "Undone." };
  return { say: ended ? "Reminder cleared." : "Cleared until next time.", undo: settlingOf(reminder_id, "restore") };
};
