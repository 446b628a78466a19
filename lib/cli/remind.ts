import { age } from "../base/time.ts";
import type { Reminder } from "../hub/reminders.ts";
import type { Command } from "./frame/command.ts";
import { faint } from "./frame/output.ts";
import { reachThreads } from "./shared/hub.ts";
import { details } from "./shared/layout.ts";
import { shortId } from "./shared/thread_text.ts";

function reminderLine({ id, message, kind, due_at, thread_id, due }: Reminder & { due?: boolean }, now: Date): string {
  const when = due ? "due" : due_at > now.toISOString() && `${kind === "once" ? "" : "first "}${age(due_at, now)}`;
  return `${faint(id)}  ${message}  ${details(kind, when, thread_id && `thread ${shortId(thread_id)}`)}`;
}

/** `adhd-hub remind` */
export const command: Command = {
  usage: "[MESSAGE...]",
  about: "Without a message, lists the reminders. Due ones show in `now`, on the dashboard and to starting agents.",
  options: {
    at: { value: "TIME", about: 'Such as 15:30, "tomorrow 9am", 2h, 3d or 2027-03-01T15:30 (default: now)' },
    kind: { value: "KIND", about: "once (default), daily, session or random" },
    thread: { value: "THREAD", about: "Tie it to a thread, so that it ends when the thread does" },
    done: { value: "ID", about: "Acknowledge a reminder; a daily or random one comes back" },
    cancel: { value: "ID", about: "End a reminder for good" },
  },
  async run({ args, text }) {
    using hub = await reachThreads();
    const now = new Date();
    const reminder_id = text("cancel") ?? text("done");
    if (reminder_id !== undefined) {
      const json = await hub.invoke("settle_reminder", {
        reminder_id,
        action: text("cancel") ? "cancel" : "acknowledge",
      });
      return { text: json.ended ? "That reminder has ended." : "That reminder is done for today.", json };
    }
    if (args.length || text("at") || text("kind")) {
      const input = {
        message: args.join(" "),
        kind: text("kind") as Reminder["kind"] | undefined,
        due_at_iso: text("at"),
        thread_id: text("thread"),
      };
      const json = await hub.invoke("set_reminder", input);
      return { text: reminderLine({ ...json, due: !input.due_at_iso && json.kind !== "random" }, now), json };
    }
    const json = await hub.invoke("list_reminders", { thread_id: text("thread"), limit: 1_000 });
    return { text: json.items.map((reminder) => reminderLine(reminder, now)).join("\n") || "No reminders.", json };
  },
};
