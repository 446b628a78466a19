import { Failure } from "../base/failure.ts";
import type { Hub } from "./context.ts";
import { localNow, timeZone } from "./settings.ts";

const SPAN = /^(?:in )?(\d{1,4}) ?(m|h|d|w)(?:in|inute|our|ay|eek)?s?$/;
const SPAN_UNITS = { m: "minutes", h: "hours", d: "days", w: "weeks" } as const;
const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const DAY_AND_TIME =
  /^(today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d{4}-\d\d-\d\d)?(?:(?:^|[ t]| at )(\d\d?)(?::(\d\d))? ?(am|pm)?)?$/;

function resolve(hub: Hub, text: string): Temporal.ZonedDateTime | Temporal.Instant {
  const now = localNow(hub);
  const [, count, unit] = SPAN.exec(text) ?? [];
  if (unit) return now.add({ [SPAN_UNITS[unit as keyof typeof SPAN_UNITS]]: Number(count) });
  const [whole, day, hour, minute, half] = DAY_AND_TIME.exec(text) ?? [];
  // A bare number could be an hour or a span, so it falls through to an error.
  if (whole && (minute || half || !hour)) {
    const hours = half && Number(hour) <= 12 ? Number(hour) % 12 + (half === "pm" ? 12 : 0) : Number(hour ?? 9);
    const time = Temporal.PlainTime.from({ hour: hours, minute: Number(minute ?? 0) }, { overflow: "reject" });
    const passed = !day && Temporal.PlainTime.compare(time, now) <= 0;
    const weekday = WEEKDAYS.indexOf(day?.slice(0, 3) ?? "") + 1;
    const days = weekday ? (weekday - now.dayOfWeek + 6) % 7 + 1 : Number(day === "tomorrow" || passed);
    const date = day?.includes("-") ? Temporal.PlainDate.from(day) : now.toPlainDate().add({ days });
    return date.toZonedDateTime({ timeZone: now.timeZoneId, plainTime: time });
  }
  return /[t ].*(?:z|[+-]\d\d(?::?\d\d)?)$/.test(text)
    ? Temporal.Instant.from(text)
    : Temporal.PlainDateTime.from(text).toZonedDateTime(now.timeZoneId);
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
