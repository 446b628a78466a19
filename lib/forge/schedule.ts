import { messageOf } from "../base/failure.ts";
import type { Stoppable } from "../base/repeat.ts";
import { sleep } from "../base/sleep.ts";
import { type Hub, ownCall } from "../hub/context.ts";
import type { InboxCall } from "./inbox/context.ts";
import { type Claim, claimPoll, pollDueAt } from "./inbox/cron.ts";
import { inboxConfigured, whyIdle } from "./overdue.ts";
import { inboxSettings } from "./store/settings.ts";
import { readState } from "./store/state.ts";

/** How soon the schedule notices a changed setting, or a thread to mirror. */
const WAKE_MS = 15_000;

/** The inbox's background work. Stopping it abandons any call to a forge. */
interface InboxSchedule extends Stoppable {
  /** Starts an import now, or straight after the one that is running. */
  importSoon(): void;
}

/** Runs `task` one at a time. Any number of requests during a run make one more run. */
function serial(task: () => Promise<void>): { request(): void; idle(): Promise<void> } {
  let last = Promise.resolve();
  let waiting = false;
  return {
    request() {
      if (waiting) return;
      waiting = true;
      last = last.then(() => {
        waiting = false;
        return task();
      });
    },
    idle: () => last,
  };
}

/**
 * Polls on the cron schedule, catching up at once on a poll that was missed, and keeps the status mirror current.
 * The forge client and the parser are loaded only when there is work for them.
 */
export function startInbox(hub: Hub, log: (message: string) => void): InboxSchedule {
  const stopping = new AbortController();
  const { signal } = stopping;
  const call: InboxCall = { ...ownCall(hub), signal };
  let logged = "";
  let lastClaim: Claim | undefined;

  async function attempt(work: () => Promise<{ message: string }[] | void> | void): Promise<void> {
    let problems;
    try {
      if (!signal.aborted) problems = await work();
    } catch (error) {
      problems = [{ message: messageOf(error) }];
    }
    const text = problems?.map(({ message }) => message).join("\n");
    if (text && text !== logged && !signal.aborted) log(logged = text);
  }

  const writes = serial(() => attempt(async () => (await import("./inbox/write_back.ts")).writeBack(call)));
  const polls = serial(() =>
    attempt(async () => {
      const { report, allFailed } = await (await import("./inbox/poll.ts")).poll(call);
      if (!allFailed) writes.request();
      return report.errors;
    })
  );

  async function keepTime(): Promise<void> {
    while (!signal.aborted) {
      let wait = WAKE_MS;
      await attempt(() => {
        if (!inboxConfigured(hub)) return;
        // After a failure, writing waits for the next poll.
        const mayMirror = inboxSettings(hub).status_mirror &&
          (whyIdle(hub) || !readState(hub.store, "write_errors")?.length);
        const claim = claimPoll(hub);
        lastClaim = claim ?? lastClaim;
        if (claim) polls.request();
        else if (mayMirror) writes.request();
        wait = Math.max(0, Math.min(wait, pollDueAt(hub) - hub.now().getTime()));
      });
      await sleep(wait, signal);
    }
  }

  const keepingTime = keepTime();
  return {
    importSoon: polls.request,
    async stop() {
      stopping.abort();
      await keepingTime;
      await polls.idle();
      await writes.idle();
      lastClaim?.release();
    },
  };
}
