import { Failure } from "../base/failure.ts";
import type { Call } from "./context.ts";
import { identifyProject } from "./project_identity.ts";
import { wordingOf } from "./search/terms.ts";
import { type Thread, UNFINISHED } from "./thread.ts";
import { lastWorkedOn, listThreads } from "./thread_lists.ts";
import { needsSelection, selectThreads, threadById } from "./threads.ts";

const MOST_CANDIDATES = 8;

function fromOtherBranch({ caller }: Call, thread: Thread): boolean {
  return Boolean(caller.branch && thread.branch && caller.branch !== thread.branch);
}

function onlyOne(threads: Thread[]): Thread | undefined {
  return threads.length === 1 ? threads[0] : undefined;
}

/** The one unfinished thread of a project that has this title or goal. */
export function threadWorded(call: Call, project: string, texts: string[]): Thread | undefined {
  const { caller } = call;
  const matches = selectThreads(
    call.store,
    `WHERE n IN (SELECT n FROM thread_wordings WHERE wording IN (SELECT value FROM json_each(?)))
       AND +project_slug = ?`,
    JSON.stringify(texts.map(wordingOf)),
    project,
  )
    // A new branch in the same worktree goes on with the work. In another worktree, it is another agent's.
    .filter((thread) =>
      !fromOtherBranch(call, thread) || (thread.worktree === caller.worktree && thread.machine === caller.machine)
    );
  const sameTitle = (thread: Thread) => wordingOf(thread.title) === wordingOf(texts[0] ?? "");
  return onlyOne(matches) ?? onlyOne(matches.filter(sameTitle)) ??
    onlyOne(matches.filter(({ branch }) => branch === caller.branch));
}

/** The only unfinished thread of a project (of any, if none is given), unless another branch wrote it last. */
export function onlyUnfinishedThread(call: Call, project_slug: string | undefined): Thread | undefined {
  const unfinished = listThreads(call, { states: UNFINISHED, project_slug }, MOST_CANDIDATES);
  const [first] = unfinished;
  if (!first || (unfinished.length === 1 && !fromOtherBranch(call, first))) return first;
  const why = unfinished.length === 1
    ? `the only unfinished one belongs to the branch "${first.branch}"`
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
