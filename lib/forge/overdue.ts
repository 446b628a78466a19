// For commands that must start fast: nothing here loads a forge client or a Markdown parser.
import { Failure } from "../base/failure.ts";
import { MINUTE } from "../base/time.ts";
import type { Hub } from "../hub/context.ts";
import { NO_REPOSITORY } from "./report.ts";
import { configuredRepositories } from "./store/repositories.ts";
import { inboxSettings } from "./store/settings.ts";
import { readState } from "./store/state.ts";

const GRACE = 15 * MINUTE;

/** Why no import can run, if that is so. */
export function whyIdle(hub: Hub): string | undefined {
  if (!configuredRepositories(hub).length) return NO_REPOSITORY;
  const { board_enabled, inbox_enabled } = inboxSettings(hub);
  if (board_enabled && inbox_enabled) return undefined;
  return "Import is off. Turn it on under Issue sync, or with `adhd-hub inbox set --board on --import on`.";
}

/** Whether the inbox is meant to run. Broken settings count, so that running it reports them. */
export function inboxConfigured(hub: Hub): boolean {
  try {
    return inboxSettings(hub).board_enabled && configuredRepositories(hub).length > 0;
  } catch (error) {
    if (error instanceof Failure) return true;
    throw error;
  }
}

/** Whether the schedule has missed an import, as when no server or agent has been running. */
export function importOverdue(hub: Hub): boolean {
  try {
    if (whyIdle(hub)) return false;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
  const last = readState(hub.store, "last_run");
  const now = hub.now().getTime();
  if (!last) return now > (readState(hub.store, "poll_claimed_at") ?? 0) + 2 * GRACE;
  return last.next_at !== null && now > Date.parse(last.next_at) + GRACE;
}
