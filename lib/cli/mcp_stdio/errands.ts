import { asFailure, messageOf } from "../../base/failure.ts";
import { repeat, type Stoppable } from "../../base/repeat.ts";
import { outboxEntries } from "../../client/outbox.ts";
import { inboxConfigured } from "../../forge/overdue.ts";
import { backUpDaily } from "../../hub/backups.ts";
import type { HubOperations } from "../../hub/operations.ts";
import { tell } from "../frame/output.ts";
import { reportDroppedWork, unsavedAround } from "../shared/dropped_work.ts";
import type { ReachedHub } from "../shared/hub.ts";

const EVERY_MS = 30_000;

/** What `mcp-stdio` does unasked while an agent runs: report dropped work, empty the outbox, and stand in for a server. */
export function startErrands(hub: ReachedHub<HubOperations>): Stoppable {
  let inbox: Stoppable | undefined;
  let rounds = 0;
  const errands = repeat(EVERY_MS, [
    () => reportDroppedWork(hub, unsavedAround(hub.caller, new Date()), new Date()),
    // Any call first delivers what waits.
    () => hub.url && !outboxEntries(hub.dataDir).next().done && hub.invoke("who_am_i", {}),
    async () => {
      const local = inbox ? undefined : await hub.localHub?.();
      if (local && inboxConfigured(local)) inbox = (await import("../../forge/schedule.ts")).startInbox(local, tell);
    },
    // Not at start-up, when the agent is waiting for its first answers.
    async () => rounds++ > 0 && hub.localHub && backUpDaily(await hub.localHub()),
  ], (error) => asFailure(error).code === "hub_unavailable" || tell(messageOf(error)));
  return { stop: () => errands.stop().then(() => inbox?.stop()) };
}
