import type { Context } from "./context.ts";
import type { Decision } from "./event.ts";
import { followUp, stoppedUnsaved } from "./messages.ts";
import { firstTime } from "./session.ts";

// Stop fires after every reply, and a pause after each would be a nag.
const GRACE_MS = 20 * 60_000;

function owesPause({ session, config, now }: Context): boolean {
  const inGrace = config.mode !== "strict" && session.restedAt > 0 && now - session.restedAt < GRACE_MS &&
    session.sinceRest < config.checkpoint_after_mutations;
  return session.sinceRest > 0 && !session.unavailable && !inGrace;
}

/** Decides whether the agent may stop. */
export function guardStop(context: Context, excused: boolean): Decision {
  const { session, config } = context;
  const owes = !excused && owesPause(context);
  if (owes && session.followUps < Math.min(config.max_stop_retries, config.mode === "gentle" ? 1 : Infinity)) {
    session.followUps++;
    session.stopPassed = false;
    return { block: followUp(context) };
  }
  session.stopPassed = true;
  return owes && firstTime(session, "gave-up") ? { warn: stoppedUnsaved(context) } : {};
}
