import { Failure } from "../base/failure.ts";
import type { Call } from "./context.ts";
import { identifyProject } from "./project_identity.ts";
import { isDull } from "./search/stop_words.ts";
import { plainWords, stem } from "./search/terms.ts";
import { wordingOf } from "./search/wording.ts";
import { type Thread, UNFINISHED } from "./thread.ts";
import { lastWorkedOn, listThreads } from "./thread_lists.ts";
import { needsSelection, selectThreads, threadById } from "./threads.ts";

const MOST_CANDIDATES = 8;

/** Fewer telling words than this, as in "All tests pass", could be any thread's goal. */
const SPECIFIC_GOAL = 5;

function inSameWorktree({ caller }: Call, thread: Thread): boolean {
  return thread.worktree === caller.worktree && thread.machine === caller.machine;
}

function fromOtherBranch(call: Call, thread: Thread): boolean {
  const { branch, in_repository } = call.caller;
  if (branch && thread.branch) return branch !== thread.branch;
  // A detached head has no branch, so its worktree stands for one.
  return Boolean(in_repository && thread.worked_at && thread.worktree) && !inSameWorktree(call, thread);
}

function onlyOne(threads: Thread[]): Thread | undefined {
  return threads.length === 1 ? threads[0] : undefined;
}

/** The one unfinished thread of a project that has this title or goal. */
export function threadWorded(
  call: Call,
  project: string,
  { title = "", goal = "" }: Partial<Thread>,
): Thread | undefined {
  const specific = plainWords(goal).filter((word) => !isDull(stem(word))).length >= SPECIFIC_GOAL;
  const matches = selectThreads(
    call.store,
    `WHERE n IN (SELECT n FROM thread_wordings WHERE wording IN (SELECT value FROM json_each(?)))
       AND +project_slug = ?`,
    JSON.stringify([title, !title || specific ? goal : ""].map(wordingOf)),
    project,
  )
    // A new branch in the same worktree goes on with the work. In another worktree, it is another agent's.
    .filter((thread) => !fromOtherBranch(call, thread) || inSameWorktree(call, thread));
  const sameTitle = (thread: Thread) => wordingOf(thread.title) === wordingOf(title);
  return onlyOne(matches) ?? onlyOne(matches.filter(sameTitle)) ??
    onlyOne(matches.filter(({ branch }) => branch === call.caller.branch));
}

/** The only unfinished thread of a project (of any, if none is given), unless another branch wrote it last. */
export function onlyUnfinishedThread(call: Call, project_slug: string | undefined): Thread | undefined {
  const unfinished = listThreads(call, { states: UNFINISHED, project_slug }, MOST_CANDIDATES);
  const [first] = unfinished;
  if (!first || (unfinished.length === 1 && !fromOtherBranch(call, first))) return first;
  const why = unfinished.length === 1
    ? `the only unfinished one belongs to ${first.branch ? `the branch "${first.branch}"` : "another worktree"}`
    : "several are unfinished";
  const own = (thread: Thread) => Number(thread.branch === call.caller.branch);
  throw needsSelection(
    why,
    unfinished.sort((a, b) => own(b) - own(a)),
    "Name one by its id, or give a title to start another.",
  );
}

/** The thread with this id or, for ".", the only one on the caller's branch, in its project, or anywhere. */
export function threadMeant(call: Call, id: string): Thread {
  if (id !== ".") return threadById(call.store, id);
  const { branch, in_repository } = call.caller;
  const project = identifyProject(call, {})?.slug;
  const onBranch = project && branch ? onlyOne(lastWorkedOn(call, 2, project, branch)) : undefined;
  // In a repository without threads, another project's thread is surely not what is meant.
  const thread = onBranch ?? (project || !in_repository ? onlyUnfinishedThread(call, project) : undefined);
  if (thread) return thread;
  throw new Failure(
    "not_found",
    "Cannot find an unfinished thread here. Name one by its id, or start one with `adhd-hub add TITLE`.",
  );
}
