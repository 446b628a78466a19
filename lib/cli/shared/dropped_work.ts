import { findRepository, type Repository } from "../../base/git.ts";
import { coverReported, markReported, type UnsavedWork, unsavedWork } from "../../guard/unsaved.ts";
import type { Caller } from "../../hub/context.ts";
import type { HubOperations } from "../../hub/operations.ts";
import type { ReachedHub } from "./hub.ts";

/** A stuck lock or a read-only .git must not spoil the Hub's own answer. At worst, work is reported twice. */
function withGuardState<T>({ worktree = "." }: Caller, use: (repository: Repository) => T): T | undefined {
  try {
    const repository = findRepository(worktree);
    return repository && use(repository);
  } catch {
    return undefined;
  }
}

/** What the guard has on record as unsaved in the caller's repository, the latest first. */
export function unsavedAround(caller: Caller, now: Date): UnsavedWork[] {
  return withGuardState(caller, (repository) => unsavedWork(repository, now.getTime())) ?? [];
}

/** Stops listing this worktree's reported files in `brief`, after a person's save, which no hook sees. */
export function coverDroppedWork(caller: Caller): void {
  withGuardState(caller, coverReported);
}

/** Tells the Hub of dropped work that it has not heard of: file names and place only. */
export async function reportDroppedWork(
  { invoke, caller }: Pick<ReachedHub<Pick<HubOperations, "report_dropped_work">>, "invoke" | "caller">,
  unsaved: UnsavedWork[],
  now: Date,
): Promise<void> {
  for (const work of unsaved) {
    if (!work.dropped || work.reported) continue;
    const { session, agent, worktree, branch = "", files, changedAt } = work;
    // Not `sha256`, which would make `brief` and `now` load node:crypto.
    const digest = await crypto.subtle.digest(
      "SHA-256",
      new TextEncoder().encode(JSON.stringify([caller.machine, session, worktree, branch])),
    );
    const id = new Uint8Array(digest, 0, 6).toHex();
    const changed_ms_ago = Math.max(0, now.getTime() - changedAt);
    await invoke("report_dropped_work", { id, files, changed_ms_ago, worktree, branch, source_tool: agent });
    withGuardState(caller, (repository) => markReported(repository, [work], now.getTime()));
  }
}
