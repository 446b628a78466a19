import { asFailure, type Failure } from "../../base/failure.ts";
import { type LastCheckpoint, lastCheckpoint } from "../../client/last_checkpoint.ts";
import { keepSeen, lastSeen, type Seen } from "../../client/last_seen.ts";
import type { ReachedHub } from "./hub.ts";

/** A fresh answer, or why there is none, with the last one seen if there was one. */
export interface LastAnswer<Result> {
  result?: Result;
  failure?: Failure;
  /** When an old `result` was received. */
  seenAt?: string;
  /** A checkpoint made on this machine that an old `result` does not know of. */
  since?: Seen<LastCheckpoint>;
}

/** Asks the Hub, and falls back to its last answer: the one for this worktree, or with `anyPlace` the latest of all. */
export async function askOrRecall<Result>(
  hub: ReachedHub<unknown>,
  question: string,
  ask: () => Promise<Result>,
  { anyPlace = false } = {},
): Promise<LastAnswer<Result>> {
  const kind = `${question} ${hub.url}`;
  const place = hub.caller.worktree ?? "";
  try {
    const result = await ask();
    if (hub.url) keepSeen(hub.dataDir, kind, place, { at: new Date().toISOString(), result });
    return { result };
  } catch (error) {
    const seen = lastSeen<Result>(hub.dataDir, kind, place) ??
      (anyPlace ? lastSeen<Result>(hub.dataDir, kind) : undefined);
    const last = hub.url ? lastCheckpoint(hub.dataDir, hub.url, anyPlace ? undefined : hub.caller) : undefined;
    const since = last && last.at >= (seen?.at ?? "") ? last : undefined;
    return { failure: asFailure(error), result: seen?.result, seenAt: seen?.at, since };
  }
}
