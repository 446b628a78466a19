import { beforeCall, manualActions } from "./before_call.ts";
import type { GuardConfig } from "./config.ts";
import type { Context } from "./context.ts";
import type { Call, CallResult, Decision, GuardEvent } from "./event.ts";
import { evidenceOf } from "./evidence.ts";
import { judge } from "./judge.ts";
import { type Judgement, noWork } from "./judgement.ts";
import { checkpointReminder, compactionReminder, continuityReminder, QUEUED, UNAVAILABLE } from "./messages.ts";
import { recordEvidence, recordManual } from "./record_evidence.ts";
import { counts, recordWork } from "./record_work.ts";
import { firstTime, phaseOf, type Sighting } from "./session.ts";
import { sight } from "./sighting.ts";
import type { State } from "./state.ts";
import { guardStop } from "./stop.ts";
import { rememberVerdict, workDone } from "./verdict.ts";
import type { Workspace } from "./workspace.ts";

const MAX_ID = 128;

/** The circumstances of one hook call. */
export interface Hook {
  agent: string;
  /** Tells apart the entries that an agent may run for one event. */
  source: string;
  config: GuardConfig;
  workspace: Workspace;
  now(): number;
  /** Changes the state, with no other process in between. */
  update<T>(change: (state: State) => T): T;
}

function gentleReminder(context: Context): string | undefined {
  const { session, config } = context;
  const owed = config.mode === "gentle" && phaseOf(session, config) === "required_unestablished";
  return owed && firstTime(session, "gentle") ? continuityReminder(context) : undefined;
}

function owedWarning({ session }: Context): string | undefined {
  if (session.unavailable) return firstTime(session, "unavailable") ? UNAVAILABLE : undefined;
  return session.queued && firstTime(session, "queued") ? QUEUED : undefined;
}

/** Records a finished call. Gives whether it was counted as work. */
function afterCall(context: Context, call: Call, result: CallResult, { work, claims, workLast }: Judgement): boolean {
  const { state, session, actor } = context;
  const counted = !workLast && recordWork(context, work);
  for (const evidence of evidenceOf(call, claims, result, claims.length ? state.issues() : [])) {
    recordEvidence(context, evidence);
  }
  for (const action of manualActions(context, claims)) {
    session.running = session.running.filter((other) => other.action !== action || other.actor !== actor);
    if (!result.failed || action === "unavailable") recordManual(context, action);
  }
  return workLast ? recordWork(context, work) : counted;
}

function step(context: Context, event: GuardEvent, judgement: Judgement, sighting: Sighting, hook: Hook): Decision {
  const { session, config } = context;
  switch (event.kind) {
    case "before": {
      const decision = beforeCall(context, judgement);
      if (decision.block) return decision;
      rememberVerdict(sighting, event.call, judgement.work, hook.workspace);
      return event.unheard || !counts(context, judgement.work)
        ? decision
        : { ...decision, remind: gentleReminder(context) };
    }
    case "after": {
      const work = workDone(judgement.work, sighting, event.result, hook.workspace);
      const counted = afterCall(context, event.call, event.result, { ...judgement, work });
      if (event.unheard) return {};
      const due = phaseOf(session, config) === "checkpoint_due" &&
        session.mutations % config.checkpoint_after_mutations === 0;
      const remind = counted ? (due ? checkpointReminder(context) : gentleReminder(context)) : undefined;
      return { remind, warn: owedWarning(context) };
    }
    case "stop":
      session.running = [];
      return context.actor ? {} : { warn: owedWarning(context), ...guardStop(context, event.excused) };
    case "compact": {
      const reminder = session.mutations && !session.unavailable ? compactionReminder(context) : undefined;
      return { remind: reminder, warn: reminder };
    }
    case "end":
      return {};
  }
}

/** Runs the guard on one event. */
export async function decide(event: GuardEvent, hook: Hook): Promise<Decision> {
  const { agent, source, config, workspace } = hook;
  // Judged before the lock is taken, so that other hooks do not wait for the parser.
  const judgement = "call" in event
    ? await judge(event.call, event.cwd, workspace)
    : { work: noWork("no-call"), claims: [] };
  const worktree = (judgement.claims.length && workspace.locate(event.cwd || workspace.root)?.worktree) || "";
  return hook.update((state) => {
    const now = hook.now();
    const session = state.enter(event.session.slice(0, MAX_ID) || "unnamed", agent, config, now);
    const actor = event.subagent?.slice(0, MAX_ID) ?? "";
    session.ended = event.kind === "end" && !actor;
    const sighting = sight(session, event, source);
    return sighting ? step({ state, session, actor, worktree, config, now }, event, judgement, sighting, hook) : {};
  });
}
