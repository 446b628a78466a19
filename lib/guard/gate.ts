import type { Context } from "./context.ts";
import type { Decision } from "./event.ts";
import type { Work } from "./judgement.ts";
import { checkpointDenial, continuityDenial, GATE_OPENED } from "./messages.ts";
import { counts } from "./record_work.ts";
import { phaseOf, type Session } from "./session.ts";

const MAX_ROUNDS = 3;
const MAX_DENIALS = 20;
// A batch of parallel calls is denied before the model reads any of the denials.
const SAME_ROUND_MS = 2000;
const MAX_ACTORS = 100;

function gateOf({ session, actor }: Context): Session["gates"][number] {
  let gate = session.gates.find((other) => other.actor === actor);
  if (!gate) {
    gate = { actor, rounds: 0, denials: 0, deniedAt: 0, open: false };
    session.gates = [...session.gates, gate].slice(-MAX_ACTORS);
  }
  return gate;
}

/** Stops denying the agent or subagent that acts. */
export function openGate(context: Context): void {
  gateOf(context).open = true;
}

/** Decides whether `work` may go ahead. */
export function guardWork(context: Context, work: Work): Decision {
  const { session, config, now } = context;
  if (!counts(context, work)) return {};
  if (session.standing === "not_required") session.standing = "required_unestablished";
  const phase = phaseOf(session, config);
  const closed = phase === "required_unestablished"
    ? config.mode !== "gentle"
    : phase === "checkpoint_due" && config.mode === "strict";
  if (!closed) return {};
  const gate = gateOf(context);
  if (gate.open) return {};
  if (Math.abs(now - gate.deniedAt) >= SAME_ROUND_MS) gate.rounds++;
  gate.deniedAt = now;
  gate.open = gate.rounds > MAX_ROUNDS || ++gate.denials > MAX_DENIALS;
  if (gate.open) return { warn: GATE_OPENED };
  return { block: phase === "checkpoint_due" ? checkpointDenial(context) : continuityDenial(context, work.rule) };
}
