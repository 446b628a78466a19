import { Failure } from "../base/failure.ts";
import type { Command } from "./frame/command.ts";
import { reachThreads } from "./shared/hub.ts";
import { outcomeWithReceipt } from "./shared/receipt.ts";
import { NEXT_OPTION, nextSteps, THE_ONE_THAT_FITS, THREAD_HELP, threadAndText } from "./shared/thread_arguments.ts";

/** `adhd-hub pause` */
export const command: Command = {
  usage: "[THREAD] CUE",
  about: `CUE, in quotes, is the first thing to do when you come back.\n${THREAD_HELP}`,
  options: {
    note: { value: "TEXT", about: "A note" },
    focus: { value: "TEXT", about: "What you were doing" },
    next: NEXT_OPTION,
  },
  async run(invocation) {
    const { args, text } = invocation;
    const { thread = THE_ONE_THAT_FITS, text: cue } = threadAndText(args);
    if (cue === undefined) throw new Failure("usage", `Missing CUE: "${thread}" looks like a thread's id.`);
    using hub = await reachThreads();
    const values = { next_step: cue, content: text("note"), focus: text("focus"), next_steps: nextSteps(invocation) };
    return outcomeWithReceipt(hub.caller, "Paused", await hub.save("pause_thread", { thread_id: thread, ...values }));
  },
};
