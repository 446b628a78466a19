import type { Context } from "./context.ts";
import type { Evidence } from "./evidence.ts";
import { openGate } from "./gate.ts";
import type { Effect } from "./hub_tools.ts";
import type { ManualAction } from "./judgement.ts";
import { requireContinuity } from "./record_work.ts";
import { restart, type Session, unsay } from "./session.ts";

const MAX_REMEMBERED = 5;

function withLatest(list: readonly string[], latest: string): string[] {
  return [...list.filter((item) => item !== latest), latest].slice(-MAX_REMEMBERED);
}

/** Whether a call was about a thread that says nothing of this session's work. */
function isOtherWork({ session, actor }: Context, effect: Effect, threadId: string | undefined): boolean {
  if (!threadId || !session.threadId || threadId === session.threadId) return false;
  // A subagent's own thread, or an old one that is tidied away in passing.
  return Boolean(actor) || (effect === "complete" && !session.threads.includes(threadId));
}

function checkpoint({ state, session, worktree }: Context): void {
  Object.assign(session, { standing: "active", mutations: 0, tinyEdits: 0, tinyFiles: [], unsaved: [], gates: [] });
  // Whoever saves here now was shown the work that others dropped here.
  state.coverReported(worktree);
}

function apply(context: Context, effect: Effect, source: Session["evidence"]): void {
  const { session, actor, now } = context;
  if (session.evidence === "none") Object.assign(session, { standing: "active", gates: [] });
  // Reading the Hub does not vouch for a pause that was only declared, nor replace one made on the forge.
  if (effect !== "establish" || !session.restedAt) session.evidence = source;
  Object.assign(session, { unavailable: false, forgeFailed: false });
  unsay(session, "unavailable");
  if (effect === "establish") return;
  checkpoint(context);
  session.ready = false;
  // A subagent does not know where its parent stops, so the parent is still asked.
  if (effect === "checkpoint" || actor) return;
  Object.assign(session, { standing: effect === "pause" ? "paused" : "completed", sinceRest: 0, restedAt: now });
  if (effect === "complete") Object.assign(session, { threadId: "", begun: false });
}

/** Records what a finished call proved. */
export function recordEvidence(context: Context, evidence: Evidence): void {
  const { session, actor, config } = context;
  if (evidence.kind === "hub") {
    const { threadId, ready = false, queued = false } = evidence;
    const elsewhere = isOtherWork(context, evidence.effect, threadId);
    const effect = elsewhere ? "establish" : evidence.effect;
    if (effect !== "establish") session.queued = queued;
    if (threadId && !elsewhere) {
      session.threadId = threadId;
      session.threads = withLatest(session.threads, threadId);
    }
    apply(context, effect, "hub");
    if (effect === "checkpoint" && !actor) session.ready = ready;
    session.hubFailed = false;
    if (!session.queued) unsay(session, "queued");
  } else if (evidence.kind === "forge") {
    session.issues = withLatest(session.issues, evidence.issue);
    apply(context, "pause", "forge");
  } else {
    session[evidence.kind === "hub_failed" ? "hubFailed" : "forgeFailed"] = true;
    session.unavailable ||= session.hubFailed && (session.forgeFailed || !config.forge_fallback);
  }
}

/** Applies a `guard` command. Gives false when the mode, or being a subagent, keeps it from counting. */
export function recordManual(context: Context, action: ManualAction): boolean {
  const { session, actor, config, now } = context;
  if (action === "begin") {
    session.begun = true;
    requireContinuity(session);
  } else if (action === "unavailable") {
    // A subagent may lack tools that its parent has.
    if (actor) openGate(context);
    else session.unavailable = true;
  } else if (action === "reset") {
    if (actor) return false;
    // The counts that end a loop survive, or an agent that resets when it is stuck would never get out.
    const { followUps, stopPassed, gates } = session;
    restart(session, now);
    Object.assign(session, { followUps, stopPassed, gates: gates.filter(({ open }) => !open) });
  } else {
    if (config.mode === "strict") return false;
    apply(context, action, "manual");
  }
  return true;
}
