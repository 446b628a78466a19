import type { Command } from "./frame/command.ts";
import { reachThreads } from "./shared/hub.ts";
import { savedOutcome } from "./shared/saved_outcome.ts";

/** `adhd-hub undo` */
export const command: Command = {
  usage: "THREAD [CHANGE]",
  about: "Undoes the thread's latest change, or one that `adhd-hub show THREAD --history` lists.",
  async run({ args: [thread_id = "", change_id] }) {
    using hub = await reachThreads();
    const result = await hub.invoke("undo_change", { thread_id, change_id });
    return savedOutcome(`Undid "${result.undone}" on`, result);
  },
};
