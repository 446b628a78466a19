import { Failure } from "../base/failure.ts";
import type { Env } from "../base/folders.ts";
import { DAY, isoAfter } from "../base/time.ts";
import type { Hub } from "./context.ts";
import type { Store } from "./store.ts";

/** A stored setting. Settings are exported, so no secret belongs here. */
export function readSetting<Value>(store: Store, name: string): Value | undefined {
  const json = store.value<string>("SELECT value FROM settings WHERE name = ?", name);
  return json === undefined ? undefined : JSON.parse(json);
}

/** Stores a setting as JSON. Undefined removes it. */
export function writeSetting(store: Store, name: string, value: unknown): void {
  if (value === undefined) store.run("DELETE FROM settings WHERE name = ?", name);
  else store.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, JSON.stringify(value));
}

/** The canonical name of an IANA time zone. `source` says where a bad one came from. */
export function checkedTimeZone(name: string, source: string): string {
  try {
    return Temporal.Now.zonedDateTimeISO(name).timeZoneId;
  } catch (cause) {
    throw new Failure("invalid", `Cannot use ${source} "${name}": it is not a time zone such as Europe/Oslo.`, {
      cause,
    });
  }
}

function machineTimeZone({ TZ = "" }: Env): string {
  // A rule such as CET-1CEST would silently be read as UTC.
  if (/^[a-z]{3,}[+-]?0?[1-9]/i.test(TZ)) return checkedTimeZone(TZ, "TZ (ADHD_HUB_TIMEZONE overrides it)");
  const zone = Temporal.Now.timeZoneId();
  // What the runtime makes of an empty TZ, which means UTC.
  return zone === "Etc/Unknown" ? "UTC" : zone;
}

/** The owner's time zone: the setting, else ADHD_HUB_TIMEZONE, else this machine's. */
export function timeZone({ store, env }: Hub): string {
  return readSetting<string>(store, "time_zone") ??
    (env.ADHD_HUB_TIMEZONE ? checkedTimeZone(env.ADHD_HUB_TIMEZONE, "ADHD_HUB_TIMEZONE") : machineTimeZone(env));
}

/** The Hub's clock in the owner's time zone. */
export function localNow(hub: Hub): Temporal.ZonedDateTime {
  return Temporal.Instant.fromEpochMilliseconds(hub.now().getTime()).toZonedDateTimeISO(timeZone(hub));
}

/** How many days without a sign of life make a thread stale. */
export function staleDays({ env }: Hub): number {
  const days = Number(env.ADHD_HUB_STALE_DAYS || 3);
  if (days > 0 && days <= 3650) return days;
  throw new Failure(
    "invalid",
    `Cannot use ADHD_HUB_STALE_DAYS "${env.ADHD_HUB_STALE_DAYS}": give a number of days up to 3650.`,
  );
}

/** Threads last updated before this time are stale. */
export function staleBefore(hub: Hub, days: number = staleDays(hub)): string {
  return isoAfter(hub.now(), -days * DAY);
}
