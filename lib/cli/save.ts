import { Failure } from "../base/failure.ts";
import type { Energy } from "../hub/thread.ts";
import type { Command } from "./frame/command.ts";
import { reachThreads } from "./shared/hub.ts";
import { outcomeWithReceipt } from "./shared/receipt.ts";
import { NEXT_OPTION, nextSteps, THE_ONE_THAT_FITS, THREAD_HELP, threadAndText } from "./shared/thread_arguments.ts";

/** `adhd-hub save` */
export const command: Command = {
  usage: "[THREAD] [NOTE]",
  about:
    `${THREAD_HELP}\nWith --title and no THREAD, it saves to the thread of that title, or starts one. A NOTE of "-" is read from stdin.`,
  options: {
    title: { value: "TEXT", about: "The thread's title" },
    goal: { value: "TEXT", about: "What done looks like" },
    focus: { value: "TEXT", about: "What you are doing now" },
    next: NEXT_OPTION,
    resume: { value: "CUE", about: "The first thing to do on return" },
    blocked: { value: "REASON", about: 'Block the thread, or with "" unblock it' },
    energy: { value: "LEVEL", about: "low, medium or high" },
    note: { value: "TEXT", about: "The note, when it could be taken for an id" },
  },
  async run(invocation) {
    const { args, text } = invocation;
    const { thread, text: typed } = threadAndText(args);
    const note = typed === "-" ? await new Response(Deno.stdin.readable).text() : typed;
    const values = {
      title: text("title"),
      goal: text("goal"),
      focus: text("focus"),
      next_steps: nextSteps(invocation),
      resume_step: text("resume"),
      blocked_reason: text("blocked"),
      energy: text("energy") as Energy | undefined,
      content: [note, text("note")].filter(Boolean).join("\n\n") || undefined,
    };
    if (Object.values(values).every((value) => value === undefined)) {
      throw new Failure(
        "usage",
        `Nothing to save${thread ? ` to thread ${thread}` : ""}: give a NOTE in quotes, or an option.`,
      );
    }
    using hub = await reachThreads();
    const save = (thread_id?: string) => hub.save("upsert_thread", { ...values, thread_id });
    // With no thread here yet, the note starts one.
    const result = thread || values.title ? await save(thread) : await save(THE_ONE_THAT_FITS).catch((error) => {
      if (error instanceof Failure && error.code === "not_found") return save();
      throw error;
    });
    return outcomeWithReceipt(hub.caller, result.saved && result.created_thread ? "Started" : "Saved", result);
  },
};
