import { type Call, type Hub, madeAt, type Place } from "./context.ts";

/** Files that an agent changed after its last checkpoint, in a session that then ended or went idle. */
export interface DroppedWork extends Place {
  id: string;
  project_slug: string;
  source_tool: string;
  changed_at: string;
  /** Repository-relative names. */
  files: string[];
}

/** The latest dropped work that nobody has picked up or dismissed, this project's first. */
export function listDroppedWork({ store }: Hub, limit: number, project = ""): DroppedWork[] {
  return store.all<Omit<DroppedWork, "files"> & { files: string }>(
    `SELECT id, project_slug, source_tool, machine, worktree, branch, changed_at, files FROM dropped_work
     WHERE cleared_at IS NULL ORDER BY project_slug <> ?, changed_at DESC LIMIT ?`,
    project,
    limit,
  ).map((row) => ({ ...row, files: JSON.parse(row.files) }));
}

/** A checkpoint picks up what was dropped earlier in the same worktree, on the same branch. */
export function pickUpDroppedWork(call: Call): void {
  const { machine, worktree, branch = "" } = call.caller;
  if (!worktree) return;
  call.store.run(
    `UPDATE dropped_work SET cleared_at = ?1
     WHERE cleared_at IS NULL AND changed_at <= ?1 AND machine = ?2 AND worktree = ?3 AND branch = ?4`,
    madeAt(call),
    machine,
    worktree,
    branch,
  );
}
