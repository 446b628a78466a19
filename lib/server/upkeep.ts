import { messageOf } from "../base/failure.ts";
import { MINUTE } from "../base/time.ts";
import { backUpDaily } from "../hub/backups.ts";
import type { Hub } from "../hub/context.ts";
import { nudgeIfDue } from "../hub/nudges.ts";

const EVERY_MS = 10 * MINUTE;

/** Keeps taking the daily backup and sending the daily nudge. Each job knows whether it is due. */
export function startUpkeep(hub: Hub, log: (message: string) => void): AsyncDisposable {
  const jobs = [() => hub.dataDir && backUpDaily(hub.store, hub.dataDir, hub.now()), () => nudgeIfDue(hub)];
  let running = Promise.resolve();
  const tick = () => {
    for (const job of jobs) {
      running = running.then(async () => void await job()).catch((error) => log(messageOf(error)));
    }
  };
  const timer = setInterval(tick, EVERY_MS);
  tick();
  return {
    [Symbol.asyncDispose]() {
      clearInterval(timer);
      return running;
    },
  };
}
