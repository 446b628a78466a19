import { Cron } from "croner";
import { Failure, messageOf } from "../../base/failure.ts";
import type { Hub } from "../../hub/context.ts";
import { timeZone } from "../../hub/settings.ts";

/** The first time after `after` at which the inbox is to be polled, in milliseconds; Infinity for never. */
export function nextPoll(hub: Hub, after: number): number {
  const pattern = hub.env.ADHD_HUB_FORGE_INBOX_CRON?.trim() || "*/15 * * * *";
  const timezone = timeZone(hub);
  try {
    return new Cron(pattern, { timezone }).nextRun(new Date(after))?.getTime() ?? Infinity;
  } catch (error) {
    throw new Failure("invalid", `Cannot use ADHD_HUB_FORGE_INBOX_CRON "${pattern}": ${messageOf(error)}`);
  }
}
