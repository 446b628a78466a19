// The last checkpoint made in each worktree and branch. Offline, it is newer than the last digest, and its thread is
// the one meant by a command that names none.
import type { Caller } from "../hub/context.ts";
import { keepSeen, lastSeen, type Seen } from "./last_seen.ts";

/** What this machine knows of a thread from its own writes. */
export interface LastCheckpoint {
  thread_id: string;
  title?: string;
  resume_step?: string;
  finished: boolean;
}

const placeKey = ({ worktree, branch }: Caller) => JSON.stringify([worktree, branch]);

/** The last checkpoint for this Hub from the caller's place or, without a caller, from any. */
export function lastCheckpoint(dataDir: string, url: string, caller?: Caller): Seen<LastCheckpoint> | undefined {
  return lastSeen(dataDir, `checkpoint ${url}`, caller && placeKey(caller));
}

/** The id of the thread last checkpointed from the caller's place, unless it was then finished. */
export function lastUnfinishedThread(dataDir: string, url: string, caller: Caller): string | undefined {
  const last = lastCheckpoint(dataDir, url, caller)?.result;
  return last?.finished ? undefined : last?.thread_id;
}

/** Notes a write, saved or queued. Finishing some other thread leaves the place as it was. */
export function noteCheckpoint(dataDir: string, url: string, caller: Caller, made: LastCheckpoint, now: Date): void {
  const last = lastCheckpoint(dataDir, url, caller)?.result;
  const earlier = last?.thread_id.startsWith(made.thread_id) ? last : undefined;
  if (made.finished && !earlier) return;
  const result: LastCheckpoint = {
    thread_id: earlier?.thread_id ?? made.thread_id,
    title: made.title || earlier?.title,
    resume_step: made.resume_step ?? earlier?.resume_step,
    finished: made.finished,
  };
  if (JSON.stringify(result) === JSON.stringify(last)) return;
  keepSeen(dataDir, `checkpoint ${url}`, placeKey(caller), { at: now.toISOString(), result });
}
