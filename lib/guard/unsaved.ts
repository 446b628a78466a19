import type { Repository } from "../base/git.ts";
import { resolvePath } from "../base/paths.ts";
import { worktreeName } from "./disk_workspace.ts";
import { isStale, type Session, type UnsavedFiles } from "./session.ts";
import { loadSettings } from "./settings.ts";
import { isOver } from "./state.ts";
import { openStateFile, readState, updateState } from "./state_file.ts";

/** What one session changed in one worktree, on one branch, after its last checkpoint. */
export interface UnsavedWork {
  session: string;
  agent: string;
  /** The top of the work tree, as an absolute path. */
  worktree: string;
  branch?: string;
  /** Relative to `worktree`. One that a shell command named may be a folder or a pattern. There may be none. */
  files: string[];
  /** How many changes to further files did not fit in the list. */
  more: number;
  /** In milliseconds since 1970. */
  changedAt: number;
  /** The session has ended, or been idle for 30 minutes. */
  dropped: boolean;
  /** The Hub has been told of it. */
  reported: boolean;
}

function describe(repository: Repository, session: Session, group: UnsavedFiles, now: number): UnsavedWork {
  return {
    session: session.id,
    agent: session.agent,
    worktree: resolvePath(repository.commonDir, group.worktree),
    branch: group.branch || undefined,
    files: group.files,
    more: group.more,
    changedAt: group.changedAt,
    dropped: isOver(session, now),
    reported: group.reported,
  };
}

/**
 * The unsaved work in all of a repository's worktrees, the latest first. Reported work stays listed until a later
 * checkpoint in its worktree, or until it is `stale_state_hours` old.
 */
export function unsavedWork(repository: Repository, now: number): UnsavedWork[] {
  const { config } = loadSettings(repository);
  return readState(repository).sessions().flatMap((session) =>
    session.unsaved.filter(({ reported, changedAt }) => !reported || !isStale(changedAt, config, now))
      .map((group) => describe(repository, session, group, now))
  ).sort((a, b) => b.changedAt - a.changedAt);
}

/** Notes that the Hub has been told of `reported`. Work that has changed since it was listed stays unreported. */
export function markReported(repository: Repository, reported: readonly UnsavedWork[], now = Date.now()): void {
  if (!reported.length) return;
  const identity = (work: UnsavedWork) => JSON.stringify([work.session, work.worktree, work.branch, work.changedAt]);
  const told = new Set(reported.map(identity));
  updateState(openStateFile(repository), (state) => {
    for (const session of state.sessions()) {
      for (const group of session.unsaved) {
        if (told.has(identity(describe(repository, session, group, now)))) group.reported = true;
      }
    }
  });
}

/** Forgets the reported work in this worktree, after a save that no hook saw, such as a person's. */
export function coverReported(repository: Repository): void {
  if (!readState(repository).sessions().some(({ unsaved }) => unsaved.some(({ reported }) => reported))) return;
  updateState(openStateFile(repository), (state) => state.coverReported(worktreeName(repository)));
}
