import { findLeaks } from "../base/leaks.ts";
import type { Context } from "./context.ts";
import type { Decision } from "./event.ts";
import { targetsFallback } from "./evidence.ts";
import { guardWork } from "./gate.ts";
import type { Claim, Judgement, ManualAction } from "./judgement.ts";
import { fallbackOffDenial, leakDenial } from "./messages.ts";
import { recordManual } from "./record_evidence.ts";

/** The `guard` commands among `claims` that are for this session. */
export function manualActions({ session }: Context, claims: readonly Claim[]): ManualAction[] {
  return claims.flatMap((claim) =>
    claim.kind === "manual" && session.id.startsWith(claim.session ?? "") ? [claim.action] : []
  );
}

// No phase or count lifts these denials: what is published cannot be taken back, and other work is not held up.
function guardIssues(context: Context, claims: readonly Claim[]): string | undefined {
  for (const claim of claims) {
    if (claim.kind !== "issue" || !targetsFallback(claim, context.state.issues())) continue;
    if (!context.config.forge_fallback) return fallbackOffDenial(context);
    const leaks = findLeaks(claim.text);
    if (leaks.length) return leakDenial(leaks);
  }
}

/** Decides whether a call may run. */
export function beforeCall(context: Context, { work, claims }: Judgement): Decision {
  const { session, actor } = context;
  const block = guardIssues(context, claims);
  if (block) return { block };
  const actions = manualActions(context, claims);
  // The way out must work even where the command cannot run.
  if (actions.includes("unavailable")) recordManual(context, "unavailable");
  const decision = guardWork(context, work);
  if (!decision.block) {
    session.running = [...session.running, ...actions.map((action) => ({ action, actor }))].slice(-8);
  }
  return decision;
}
