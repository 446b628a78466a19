// How threads look in a terminal.
import { clip } from "../../base/text.ts";
import { age } from "../../base/time.ts";
import type { Thread } from "../../hub/thread.ts";
import { faint } from "../frame/output.ts";
import { details } from "./layout.ts";

/** The start of an id: enough to name a thread among thousands. */
export function shortId(id: string): string {
  return id.slice(0, 6);
}

type Listed = Pick<Thread, "title" | "project_slug" | "status" | "updated_at"> & { source_state?: string };

/** A thread's marks: anything about it that is not plain open work. */
export function marksOf({ status, source_state }: Listed, paused = false): string[] {
  return [status !== "open" ? status : paused ? "paused" : "", source_state === "conflict" ? "source conflict" : ""]
    .filter(Boolean);
}

/** A thread on one line. */
export function threadLine(id: string, thread: Listed, now: Date, paused = false): string {
  return `${faint(shortId(id))}  ${clip(thread.title, 100)}  ${
    details(thread.project_slug, ...marksOf(thread, paused), age(thread.updated_at, now))
  }`;
}

/** A thread's fields, Resume cue first. */
export function threadFields(thread: Thread): Record<string, string | string[]> {
  const { resume_step, goal, focus, next_steps, blocked_reason, status } = thread;
  return {
    Resume: resume_step,
    Goal: goal,
    Focus: focus,
    Next: next_steps,
    Blocked: status === "blocked" ? blocked_reason : "",
  };
}
