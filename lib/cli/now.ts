import { clip, counted, firstFew } from "../base/text.ts";
import { age } from "../base/time.ts";
import type { LastCheckpoint } from "../client/last_checkpoint.ts";
import type { Seen } from "../client/last_seen.ts";
import type { DroppedWork } from "../hub/dropped_work.ts";
import type { Now } from "../hub/operations/digests.ts";
import type { Energy, Thread } from "../hub/thread.ts";
import type { Command } from "./frame/command.ts";
import { faint, strong } from "./frame/output.ts";
import { reportDroppedWork, unsavedAround } from "./shared/dropped_work.ts";
import { reachThreads } from "./shared/hub.ts";
import { askOrRecall } from "./shared/last_answer.ts";
import { details, labelled, lines, paragraphs } from "./shared/layout.ts";
import { marksOf, shortId, threadFields, threadLine } from "./shared/thread_text.ts";
import { waitingText } from "./shared/waiting_text.ts";

const CUE_SHOWN = 800;

function section(heading: string, rows: string[]): string {
  return rows.length ? lines(heading, ...rows.map((row) => `  ${row}`)) : "";
}

function droppedLine({ id, files, project_slug, branch, machine, changed_at }: DroppedWork, now: Date): string {
  const place = details(project_slug, branch, machine, age(changed_at, now));
  return `${faint(id)}  ${firstFew(files, 3) || "changes made in the shell"}  ${place}`;
}

/** `show` has the rest. */
function shortened(thread: Thread): Thread {
  const short = (text: string, length = 240) => text.length > length ? clip(text, length) : text;
  const { resume_step, goal, focus, next_steps } = thread;
  return {
    ...thread,
    resume_step: short(resume_step, CUE_SHOWN),
    goal: short(goal),
    focus: short(focus),
    next_steps: next_steps.slice(0, 3).map((step) => short(step)),
  };
}

function leadText({ suggestions: [first], open_count }: Now): string {
  if (first) {
    const { thread, reason } = first;
    return lines(
      strong(thread.title),
      details(shortId(thread.id), thread.project_slug, ...marksOf(thread), reason),
      labelled(threadFields(shortened(thread))),
    );
  }
  return open_count
    ? `Nothing needs you now. ${counted(open_count, "thread")} snoozed or archived: \`adhd-hub list\`.`
    : "Nothing is unfinished. `adhd-hub add TITLE` captures something; `adhd-hub setup .` connects your agents.";
}

function staleQuestion({ title, updated_at }: Thread, now: Date): string {
  return faint(`Still relevant? "${clip(title, 60)}", from ${age(updated_at, now)}: adhd-hub tidy review`);
}

function sinceText(
  { at, result: { thread_id, title, resume_step = "", finished } }: Seen<LastCheckpoint>,
  now: Date,
): string {
  const what = `${finished ? "finished" : "checkpointed"} on this machine ${age(at, now)}`;
  return lines(
    title && strong(title),
    details(shortId(thread_id), what),
    labelled({ Resume: finished ? "" : clip(resume_step, CUE_SHOWN) }),
  );
}

/** `shownAbove` is a thread that this result has older news of. */
function nowText(result: Now, now: Date, shownAbove?: string): string {
  const { due_reminders, dropped_work, stale_thread } = result;
  const suggestions = result.suggestions.filter(({ thread }) => thread.id !== shownAbove);
  const [, ...others] = suggestions;
  return paragraphs(
    (suggestions.length > 0 || !shownAbove) && leadText({ ...result, suggestions }),
    section("Also", others.map(({ thread }) => threadLine(thread.id, thread, now))),
    section("Reminders", due_reminders.map(({ id, message }) => `${faint(id)}  ${message}`)),
    section("Changed without a checkpoint", dropped_work.map((work) => droppedLine(work, now))),
    stale_thread && staleQuestion(stale_thread, now),
  );
}

/** `adhd-hub now` */
export const command: Command = {
  about: "Shows one thread with its Resume cue, then at most three others, this folder's project first.",
  options: { energy: { value: "LEVEL", about: "Prefer threads that fit low, medium or high energy" } },
  async run({ text }) {
    using hub = await reachThreads();
    const now = new Date();
    const { result, failure, seenAt, since } = await askOrRecall(hub, "now", async () => {
      await reportDroppedWork(hub, unsavedAround(hub.caller, now), now);
      return hub.invoke("get_now", { energy: text("energy") as Energy | undefined });
    }, { anyPlace: true });
    const waiting = waitingText(hub.dataDir, hub.url, now);
    if (failure && (failure.code !== "hub_unavailable" || !(result || since || waiting.text))) throw failure;
    const offline = failure &&
      `The Hub at ${hub.url} is unavailable.${seenAt ? ` This is how things stood ${age(seenAt, now)}.` : ""}`;
    // A server keeps its own schedule.
    const inbox_overdue = hub.localHub && (await import("../forge/overdue.ts")).importOverdue(await hub.localHub());
    return {
      text: paragraphs(
        offline,
        since && sinceText(since, now),
        result && nowText(result, now, since?.result.thread_id),
        waiting.text,
        inbox_overdue && faint("The issue inbox is overdue: adhd-hub inbox import"),
      ),
      json: { ...result, offline: Boolean(failure), seen_at: seenAt, since, waiting: waiting.entries, inbox_overdue },
    };
  },
};
