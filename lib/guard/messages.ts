// Everything that the hook says. Only counts, ids and rule names go in: no text of a payload is echoed.
import type { Context } from "./context.ts";

const WAY_OUT = "`adhd-hub guard observe . --persistence-unavailable`";

function changes(count: number): string {
  return count === 1 ? "1 change" : `${count} changes`;
}

function withThread({ session }: Context): string {
  return session.threadId ? `thread_id "${session.threadId}"` : "your thread_id";
}

/** What to do when the Hub does not answer. */
function fallbacks({ session, config }: Context): string {
  const wayOut = `run ${WAY_OUT} and tell the user that continuity was not saved.`;
  if (!config.forge_fallback) return `If the Hub's tools are missing or failing, ${wayOut}`;
  const filed = session.issues.at(-1);
  const forge = filed ? `edit the body of issue ${filed}` : 'file an issue titled "[ADHD] <summary>"';
  return `If the Hub's tools are missing or failing, ${forge} with Goal, Focus, Next and Resume sections, ` +
    `and no secrets or absolute paths.\nIf neither works, ${wayOut}`;
}

const OPEN_THREAD = "upsert_progress with a title, goal and focus (or the thread_id of the thread you are continuing)";

function saveProgress(context: Context): string {
  return context.session.threadId ? `upsert_progress with ${withThread(context)}, focus and next_steps` : OPEN_THREAD;
}

/** Why work was denied before continuity was established. */
export function continuityDenial(context: Context, rule: string): string {
  return `adhd-hub guard: this is work (rule ${rule}), and the session has no Hub thread yet.\n` +
    `Call ${OPEN_THREAD}, then retry.\n${fallbacks(context)}`;
}

/** What gentle mode says in place of a denial. */
export function continuityReminder(context: Context): string {
  return `adhd-hub guard: work has begun, and the session has no Hub thread yet.\nCall ${OPEN_THREAD}.\n${
    fallbacks(context)
  }`;
}

/** Why strict mode denied work. */
export function checkpointDenial(context: Context): string {
  return `adhd-hub guard: a checkpoint is due after ${changes(context.session.mutations)} (rule checkpoint-due).\n` +
    `Call ${saveProgress(context)}, then retry.\n${fallbacks(context)}`;
}

/** The reminder that a checkpoint is due. */
export function checkpointReminder(context: Context): string {
  const { mutations, evidence, issues } = context.session;
  const action = evidence === "forge" ? `Update issue ${issues.at(-1)}` : `Call ${saveProgress(context)}`;
  return `adhd-hub guard: ${changes(mutations)} since the last checkpoint. ${action}, then carry on.`;
}

/** Why a stop was sent back. */
export function followUp(context: Context): string {
  const { ready, threadId, sinceRest } = context.session;
  const pause = `pause_thread with ${
    withThread(context)
  }, content (what changed) and next_step (a concrete Resume cue)`;
  const action = ready
    ? `The last checkpoint said that the thread is finished: call mark_done with ${withThread(context)}.`
    : `Call ${pause}.${threadId ? "" : " If you have no thread, open one with upsert_progress first."}`;
  return `adhd-hub guard: save your place before you stop (${changes(sinceRest)} not yet wrapped up).\n${action}\n${
    fallbacks(context)
  }`;
}

/** Why a fallback issue was denied for what it holds. */
export function leakDenial(kinds: readonly string[]): string {
  return `adhd-hub guard: this issue holds ${kinds.join(" and ")} (rule issue-leak), which others could read.\n` +
    "Take that out, name files by their path in the repository, and send it again.";
}

/** Why a fallback issue was denied where the fallback is off. */
export function fallbackOffDenial(context: Context): string {
  return "adhd-hub guard: [ADHD] issues are turned off in this repository (rule forge-fallback-off).\n" +
    `Call ${saveProgress(context)} instead.\n${fallbacks(context)}`;
}

/** For the model or the summariser, when the context is about to be compacted. */
export function compactionReminder(context: Context): string {
  return `adhd-hub guard: ${changes(context.session.mutations)} not saved to the Hub. ` +
    `The first step after compaction is to call ${saveProgress(context)}.`;
}

/** For the user, when the follow-ups have run out. */
export function stoppedUnsaved({ session }: Context): string {
  return `adhd-hub guard: the agent stopped without pausing its thread, so continuity was not saved (${
    changes(session.sinceRest)
  }). Save your place with \`adhd-hub pause\`.`;
}

/** For the user, when the gate opens by itself. */
export const GATE_OPENED =
  "adhd-hub guard: the agent did not reach the Hub after repeated denials, so its work goes ahead unsaved. " +
  "Check with `adhd-hub doctor`.";

/** For the user, on entering `persistence_unavailable`. */
export const UNAVAILABLE =
  "adhd-hub guard: persistence is unavailable, so work goes ahead and continuity is not saved. " +
  "Check with `adhd-hub doctor`.";

/** For the user, when a write went to the outbox. */
export const QUEUED =
  "adhd-hub guard: the Hub is unavailable. Saves are queued on this machine, and are not on the Hub yet. " +
  "Check with `adhd-hub doctor`.";
