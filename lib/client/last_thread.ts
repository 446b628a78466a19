// The thread last saved from each worktree and branch. Offline, that is the one meant by a command that names none.
import type { Caller } from "../hub/context.ts";
import { keepSeen, lastSeen } from "./last_seen.ts";

const placeKey = ({ worktree, branch }: Caller) => JSON.stringify([worktree, branch]);

/** The unfinished thread last saved to this Hub from the caller's place. */
export function lastThread(dataDir: string, url: string, caller: Caller): string | undefined {
  return lastSeen<string>(dataDir, `thread ${url}`, placeKey(caller))?.result || undefined;
}

/** Notes a write, saved or queued, to a thread. */
export function noteThread(dataDir: string, url: string, caller: Caller, id: string, finished: boolean): void {
  const last = lastThread(dataDir, url, caller);
  const result = finished ? last?.startsWith(id) ? undefined : last : id;
  if (result !== last) keepSeen(dataDir, `thread ${url}`, placeKey(caller), { at: new Date().toISOString(), result });
}
