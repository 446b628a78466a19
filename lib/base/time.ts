import { counted } from "./text.ts";

/** Lengths of time in milliseconds. */
export const MINUTE = 60_000, HOUR: number = 60 * MINUTE, DAY: number = 24 * HOUR;

/** The ISO time `ms` after `from`; before it, when negative. */
export function isoAfter(from: Date | string, ms: number): string {
  return new Date(new Date(from).getTime() + ms).toISOString();
}

const UNITS = { year: 365 * DAY, month: 30 * DAY, week: 7 * DAY, day: DAY, hour: HOUR, minute: MINUTE };

/** How far a time is from now, in the words a person would use: `3 days ago`, `in 2 hours`, `just now`. */
export function age(time: Date | string | number, now: Date): string {
  const elapsed = now.getTime() - new Date(time).getTime();
  const distance = Math.abs(elapsed);
  for (const [unit, length] of Object.entries(UNITS)) {
    // "9 days" says more than "1 week".
    const least = length > DAY ? 2 * length : length;
    if (distance >= least) {
      const count = distance / length;
      return elapsed < 0 ? `in ${counted(Math.round(count), unit)}` : `${counted(Math.floor(count), unit)} ago`;
    }
  }
  return "just now";
}
