import type { Context } from "./context.ts";
import type { Work } from "./judgement.ts";
import { type Session, unsay } from "./session.ts";
import type { RepoFile } from "./workspace.ts";

const MAX_FILES = 100;
const MAX_PLACES = 20;
const MAX_PATH = 300;

/** `files` as the state file may hold them. A word that a shell command made up could be anything, so it is blanked. */
export function nameable(files: readonly RepoFile[]): RepoFile[] {
  const isName = (path: string) => /[^*/]/.test(path) && path.length <= MAX_PATH && !/[^ -\uffff]/.test(path);
  return files.map((file) => isName(file.path) ? file : { ...file, path: "" });
}

function withTinyFiles(session: Session, work: Work): RepoFile[] {
  const all = [...session.tinyFiles, ...nameable(work.files)];
  return [...new Map(all.map((file) => [`${file.worktree}\n${file.path}`, file])).values()];
}

/** Whether `work` counts, given the tiny edits that came before it. */
export function counts({ session, config }: Context, work: Work): boolean {
  if (work.size !== "tiny") return work.size === "work";
  return session.begun || session.tinyEdits + 1 >= config.checkpoint_after_mutations ||
    withTinyFiles(session, work).length >= config.meaningful_edit_files;
}

function listUnsaved({ session, now }: Context, { worktree, branch, path }: RepoFile): void {
  const { unsaved } = session;
  let group = unsaved.find((other) => other.worktree === worktree && other.branch === branch);
  if (!group && unsaved.length === MAX_PLACES) unsaved.shift();
  if (!group) unsaved.push(group = { worktree, branch, files: [], more: 0, changedAt: now, reported: false });
  Object.assign(group, { changedAt: now, reported: false });
  if (!path || group.files.includes(path)) return;
  const full = unsaved.reduce((sum, { files }) => sum + files.length, 0) >= MAX_FILES;
  if (full && group.files.length) group.more++;
  else group.files.push(path);
}

/** Makes continuity required, and a paused or completed session active again. */
export function requireContinuity(session: Session): void {
  session.standing = session.evidence === "none" ? "required_unestablished" : "active";
}

/** Records work that has been done. Gives whether it counted. */
export function recordWork(context: Context, work: Work): boolean {
  const { session, config } = context;
  const counted = counts(context, work);
  let files = nameable(work.files);
  if (work.size === "tiny") {
    // Once tiny edits add up to work, the earlier ones are unsaved too.
    files = withTinyFiles(session, work);
    session.tinyFiles = files.slice(-config.meaningful_edit_files);
    session.tinyEdits++;
  }
  if (!counted) return false;
  for (const file of files) listUnsaved(context, file);
  requireContinuity(session);
  session.mutations++;
  session.sinceRest++;
  // Only a stop that passed renews the follow-ups, so work done in answer to one cannot start a loop.
  if (session.stopPassed) {
    Object.assign(session, { followUps: 0, stopPassed: false });
    unsay(session, "gave-up");
  }
  return true;
}
