import { findRepository } from "../base/git.ts";
import { markReported, type UnsavedWork, unsavedWork } from "../guard/unsaved.ts";
import type { Caller } from "../hub/context.ts";
import type { HubOperations } from "../hub/operations.ts";
import type { ReachedHub } from "./hub.ts";

/** What the guard has on record as unsaved in the caller's repository, the latest first. */
export function unsavedAround({ worktree = "." }: Caller, now: Date): UnsavedWork[] {
  const repository = findRepository(worktree);
  try {
    return repository ? unsavedWork(repository, now.getTime()) : [];
  } catch {
    // A stuck lock on the guard's file must not hide the Hub's own answer.
    return [];
  }
}

/** Tells the Hub of dropped work that it has not heard of: file names and place only. */
export async function reportDroppedWork(
  { invoke, caller }: ReachedHub<HubOperations>,
  unsaved: UnsavedWork[],
  now: Date,
): Promise<void> {
  const repository = findRepository(caller.worktree ?? ".");
  for (const work of unsaved) {
    if (!repository || !work.dropped || work.reported) continue;
    const { session, agent, worktree, branch = "", files, changedAt } = work;
    const digest = await crypto.subtle.digest(
      "SHA-256",
      new TextEncoder().encode(JSON.stringify([caller.machine, session, worktree, branch])),
    );
    const id = new Uint8Array(digest, 0, 6).toHex();
    const changed_ms_ago = Math.max(0, now.getTime() - changedAt);
    await invoke("report_dropped_work", { id, files, changed_ms_ago, worktree, branch, source_tool: agent });
    try {
      markReported(repository, [work], now.getTime());
    } catch {
      // With a read-only .git it is reported again, which the Hub takes as the same work.
    }
  }
}
