import type { Energy } from "../hub/thread.ts";
import type { Command } from "./frame/command.ts";
import { reachThreads } from "./shared/hub.ts";
import { savedOutcome } from "./shared/saved_outcome.ts";
import { NEXT_OPTION, nextSteps } from "./shared/thread_arguments.ts";

/** `adhd-hub add` */
export const command: Command = {
  usage: "TITLE...",
  about: 'It goes to this folder\'s project, or else to "general", and does not displace what you are working on.',
  options: {
    project: { value: "SLUG", about: "The project, created if need be" },
    goal: { value: "TEXT", about: "What done looks like" },
    next: NEXT_OPTION,
    resume: { value: "CUE", about: "The first thing to do" },
    note: { value: "TEXT", about: "A note" },
    energy: { value: "LEVEL", about: "low, medium or high" },
  },
  async run(invocation) {
    const { args, text } = invocation;
    using hub = await reachThreads();
    const result = await hub.save("add_thread", {
      title: args.join(" "),
      project_slug: text("project"),
      goal: text("goal"),
      next_steps: nextSteps(invocation),
      resume_step: text("resume"),
      content: text("note"),
      energy: text("energy") as Energy | undefined,
    });
    return savedOutcome("Added", result);
  },
};
