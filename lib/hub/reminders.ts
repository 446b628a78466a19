import { quickHash } from "../base/hash.ts";
import type { Hub } from "./context.ts";
import { localNow } from "./settings.ts";

/** `once` and `session` stay due until acknowledged or cancelled; `daily` and `random` come back. */
export const REMINDER_KINDS = ["once", "session", "daily", "random"] as const;

/** A message to surface later. */
export interface Reminder {
  id: string;
  message: string;
  kind: typeof REMINDER_KINDS[number];
  /** When it is first due. A daily one keeps this time of day. */
  due_at: string;
  thread_id: string | null;
  created_at: string;
  acknowledged_at: string | null;
}

/** The most reminders that can be set at one time. Every digest looks at them all. */
export const MOST_REMINDERS = 1_000;

/** The reminders that are not cancelled and whose thread, if any, is unfinished; soonest first. */
export function liveReminders({ store }: Hub, dueBy = "~"): Reminder[] {
  return store.all(
    `SELECT reminders.id, message, kind, due_at, thread_id, reminders.created_at, acknowledged_at
     FROM reminders LEFT JOIN threads ON threads.id = thread_id
     WHERE cancelled_at IS NULL AND due_at <= ? AND finished_at IS NULL ORDER BY due_at`,
    dueBy,
  );
}

/** When a repeating reminder last came round; undefined on a random one's day off. */
function lastOccurrence(
  { id, kind, due_at }: Reminder,
  now: Temporal.ZonedDateTime,
): Temporal.ZonedDateTime | undefined {
  if (kind === "daily") {
    const time = Temporal.Instant.from(due_at).toZonedDateTimeISO(now.timeZoneId).toPlainTime();
    const today = now.withPlainTime(time);
    return today.epochMilliseconds <= now.epochMilliseconds ? today : now.subtract({ days: 1 }).withPlainTime(time);
  }
  // About one day in three, at some hour from 9 to 17, and the same for every reader.
  const draw = quickHash(`${now.toPlainDate()}${id}`) % 27;
  return draw < 9 && now.hour >= 9 + draw ? now.withPlainTime({ hour: 9 + draw }) : undefined;
}

/** The reminders that are due now. Asking changes nothing. */
export function dueReminders(hub: Hub): Reminder[] {
  let now: Temporal.ZonedDateTime | undefined;
  return liveReminders(hub, hub.now().toISOString()).filter((reminder) => {
    if (reminder.kind === "once" || reminder.kind === "session") return true;
    const occurrence = lastOccurrence(reminder, now ??= localNow(hub));
    return occurrence && occurrence.epochMilliseconds > Date.parse(reminder.acknowledged_at ?? "1970-01-01");
  });
}
