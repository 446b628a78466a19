import { age } from "../base/time.ts";
import type { Hub } from "./context.ts";
import type { Reminder } from "./reminders.ts";
import { findOverlap, OVERLAP } from "./search/overlap.ts";
import { type Energy, stateOf, type Thread } from "./thread.ts";
import { lastWorkedOn, listThreads } from "./thread_lists.ts";
import { findThread } from "./threads.ts";

/** A thread to work on, and why it ranks where it does. */
export interface Suggestion {
  thread: Thread;
  reason: string;
}

/** What is known about the person or agent who asks. */
interface Situation {
  project_slug?: string;
  branch?: string;
  energy?: Energy;
  query?: string;
  due: readonly Reminder[];
  /** Lead with the thread last worked on even if it is blocked or snoozed: an agent must hear of it. */
  lastAlwaysFirst?: boolean;
}

/** Candidates in rank order, with repeats. Each tier is queried only if those above it left room. */
function* candidates(hub: Hub, situation: Situation, limit: number): Generator<Suggestion> {
  const { project_slug, branch, energy, query, due } = situation;
  const now = hub.now();
  const inScope = (thread: Thread) => !project_slug || thread.project_slug === project_slug;
  const ready = ({ status, snoozed_until }: Thread) =>
    status === "open" && (!snoozed_until || snoozed_until <= now.toISOString());
  const worked = (thread: Thread) =>
    `${stateOf(thread) === "paused" ? "paused" : "worked on"} ${age(thread.worked_at ?? thread.updated_at, now)}`;
  const recent = (states: ("active" | "paused" | "blocked")[], energy?: Energy) =>
    listThreads(hub, { states, project_slug, energy, awake: true }, limit);

  const onBranch = project_slug && branch ? lastWorkedOn(hub, limit, project_slug, branch) : [];
  let inProject: Thread[] | undefined;
  const lately = () => inProject ??= lastWorkedOn(hub, limit, project_slug);
  const leads = (thread: Thread) =>
    situation.lastAlwaysFirst || (ready(thread) && (!energy || thread.energy === energy));
  const last = onBranch.find(leads) ?? lately().find(leads);
  if (last) {
    yield {
      thread: last,
      reason: `where you left off${onBranch.includes(last) ? " on this branch" : ""}, ${worked(last)}`,
    };
  }

  for (const { thread, reason } of query ? findOverlap(hub.store, query, limit, OVERLAP.related) : []) {
    if (inScope(thread)) yield { thread, reason };
  }
  for (const { thread_id, kind } of due) {
    const thread = thread_id && kind !== "session" ? findThread(hub.store, thread_id) : undefined;
    if (thread && inScope(thread) && ready(thread)) yield { thread, reason: "its reminder is due" };
  }
  for (const thread of energy ? recent(["active", "paused"], energy) : []) {
    yield { thread, reason: `fits ${energy} energy` };
  }
  for (const thread of onBranch.filter(ready)) yield { thread, reason: `on this branch, ${worked(thread)}` };
  for (const thread of lately().filter(ready)) yield { thread, reason: worked(thread) };
  for (const thread of recent(["active", "paused"])) {
    yield { thread, reason: thread.worked_at ? worked(thread) : `added ${age(thread.created_at, now)}, not started` };
  }
  for (const thread of recent(["blocked"])) yield { thread, reason: "blocked, and nothing else is ready" };
}

/** The unfinished threads to work on next, best first, each with its reason. */
export function nextUp(hub: Hub, situation: Situation, limit: number): Suggestion[] {
  const chosen = new Map<string, Suggestion>();
  for (const suggestion of candidates(hub, situation, limit)) {
    if (!chosen.has(suggestion.thread.id)) chosen.set(suggestion.thread.id, suggestion);
    if (chosen.size === limit) break;
  }
  return [...chosen.values()];
}
