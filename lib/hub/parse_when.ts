import { Failure } from "../base/failure.ts";
import type { Hub } from "./context.ts";
import { localNow, timeZone } from "./settings.ts";

const SPAN = /^(?:in )?(\d{1,4}) ?(m|h|d|w)(?:in|inute|our|ay|eek)?s?$/;
const SPAN_UNITS = { m: "minutes", h: "hours", d: "days", w: "weeks" } as const;
const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const DAY = String.raw`today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d{4}-\d\d-\d\d`;
const CLOCK = String.raw`(\d\d?)(?::(\d\d))? ?(am|pm)?`;
const DAY_AND_CLOCK = new RegExp(`^(${DAY})?(?:(?:^|[ t]| at )${CLOCK})?$`);
const ENDS_IN_OFFSET = /[t ].*(?:z|[+-]\d\d(?::?\d\d)?)$/;

/** A day without a time of day means nine in the morning. */
function timeOf(hour = "9", minute = "0", half?: string): Temporal.PlainTime {
  let hours = Number(hour);
  if (half && hours <= 12) hours = hours % 12 + (half === "pm" ? 12 : 0);
  return Temporal.PlainTime.from({ hour: hours, minute: Number(minute) }, { overflow: "reject" });
}

/** A weekday means the next one after today, and no day the next time that the clock shows `time`. */
function dateOf(day: string | undefined, time: Temporal.PlainTime, now: Temporal.ZonedDateTime): Temporal.PlainDate {
  const inDays = (days: number) => now.toPlainDate().add({ days });
  if (!day) return inDays(Temporal.PlainTime.compare(time, now) > 0 ? 0 : 1);
  if (day === "today") return inDays(0);
  if (day === "tomorrow") return inDays(1);
  const weekday = WEEKDAYS.indexOf(day.slice(0, 3)) + 1;
  return weekday ? inDays((weekday - now.dayOfWeek + 6) % 7 + 1) : Temporal.PlainDate.from(day);
}

function resolve(hub: Hub, text: string): Temporal.ZonedDateTime | Temporal.Instant {
  const now = localNow(hub);
  const [, count, unit] = SPAN.exec(text) ?? [];
  if (unit) return now.add({ [SPAN_UNITS[unit as keyof typeof SPAN_UNITS]]: Number(count) });
  const [whole, day, hour, minute, half] = DAY_AND_CLOCK.exec(text) ?? [];
  // A bare number could be an hour or a span, so it falls through to an error.
  if (whole && (minute || half || !hour)) {
    const plainTime = timeOf(hour, minute, half);
    return dateOf(day, plainTime, now).toZonedDateTime({ timeZone: now.timeZoneId, plainTime });
  }
  if (ENDS_IN_OFFSET.test(text)) return Temporal.Instant.from(text);
  return Temporal.PlainDateTime.from(text).toZonedDateTime(now.timeZoneId);
}

/** Reads a time as ISO 8601 or as `2h`, `15:30` or `tomorrow 9am`. Without an offset it is in the owner's time zone. */
export function parseWhen(hub: Hub, text: string, field: string): string {
  try {
    const iso = new Date(resolve(hub, text.trim().toLowerCase()).epochMilliseconds).toISOString();
    if (!/^\d/.test(iso)) throw new RangeError("Year out of range");
    return iso;
  } catch (cause) {
    if (cause instanceof Failure) throw cause;
    const forms = `2027-03-01T15:30, 15:30, "tomorrow 9am", friday, 2h or 3d (in ${timeZone(hub)})`;
    throw new Failure("invalid", `Cannot read ${field} "${text}": give a time such as ${forms}.`, { cause });
  }
}
