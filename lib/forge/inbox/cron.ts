import { Cron } from "croner";
import { Failure, messageOf } from "../../base/failure.ts";
import type { Hub } from "../../hub/context.ts";
import { timeZone } from "../../hub/settings.ts";
import { whyIdle } from "../overdue.ts";
import { readState, writeState } from "../store/state.ts";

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

function lastPollAt({ store }: Hub): number {
  return Math.max(Date.parse(readState(store, "last_run")?.at ?? "") || 0, readState(store, "poll_claimed_at") ?? 0);
}

/** When the schedule next has something to do, in milliseconds. */
export function pollDueAt(hub: Hub): number {
  if (whyIdle(hub)) return Infinity;
  const last = lastPollAt(hub);
  // A time in the future means that the clock was set back.
  return last && last <= hub.now().getTime() ? nextPoll(hub, last) : 0;
}

/** A scheduled poll that one process has taken on. */
export interface Claim {
  /** Leaves the poll to the next process, if it was not finished. */
  release(): void;
}

/** Takes on the poll that is due, if there is one. Of several processes that share the database, one gets it. */
export function claimPoll(hub: Hub): Claim | undefined {
  const { store } = hub;
  const isDue = () => pollDueAt(hub) <= hub.now().getTime();
  if (!isDue()) return undefined;
  return store.transaction(() => {
    if (!isDue()) return undefined;
    const [previous, now] = [lastPollAt(hub), hub.now().getTime()];
    writeState(store, "poll_claimed_at", now);
    // A new inbox has missed nothing, and waits for its first turn: its owner may still be setting it up.
    if (!previous) return undefined;
    return {
      release() {
        if (readState(store, "poll_claimed_at") === now) writeState(store, "poll_claimed_at", previous);
      },
    };
  });
}
