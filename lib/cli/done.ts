import type { Command } from "./frame/command.ts";
import { reachThreads } from "./shared/hub.ts";
import { outcomeWithReceipt } from "./shared/receipt.ts";
import { THE_ONE_THAT_FITS, THREAD_HELP } from "./shared/thread_arguments.ts";

/** `adhd-hub done` */
export const command: Command = {
  usage: "[THREAD]",
  about: `${THREAD_HELP}\n\`adhd-hub undo THREAD\` takes it back.`,
  options: {
    note: { value: "TEXT", about: "A closing note" },
    dismiss: { about: "Let it go unfinished" },
  },
  async run({ args: [thread_id = THE_ONE_THAT_FITS], on, text }) {
    using hub = await reachThreads();
    const result = await hub.save(on("dismiss") ? "dismiss_thread" : "mark_done", { thread_id, note: text("note") });
    return outcomeWithReceipt(hub.caller, on("dismiss") ? "Dismissed" : "Finished", result);
  },
};
