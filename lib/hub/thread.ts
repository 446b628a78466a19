import { clip } from "../base/text.ts";
import type { Place } from "./context.ts";

/** Paused and stale are not statuses. "Unfinished" means open or blocked. */
export const STATUSES = ["open", "blocked", "done", "dismissed"] as const;
/** How much a thread asks of a person. */
export const ENERGIES = ["low", "medium", "high", "unknown"] as const;
/** A status, with open split into active and paused: what lists are filtered by. */
export const STATES = ["active", "paused", "blocked", "done", "dismissed"] as const;

/** One of `STATES`. */
export type State = typeof STATES[number];
/** One of `ENERGIES`. */
export type Energy = typeof ENERGIES[number];

/** The states of work that is still to do. */
export const UNFINISHED: readonly State[] = ["active", "paused", "blocked"];

/** The fields whose every earlier value history keeps. */
export interface ThreadFields {
  title: string;
  project_slug: string;
  status: typeof STATUSES[number];
  goal: string;
  focus: string;
  next_steps: string[];
  resume_step: string;
  blocked_reason: string;
  energy: Energy;
  links: string[];
  paused_at: string | null;
  snoozed_until: string | null;
}

/** One finishable outcome. Its place is where it was last worked on. */
export interface Thread extends ThreadFields, Place {
  id: string;
  revision: number;
  /** The agent last used. */
  source_tool: string;
  /** `conflict` while it and its source issue disagree. */
  source_state: string;
  created_at: string;
  /** The last sign of life, which staleness counts from. Housekeeping leaves it alone. */
  updated_at: string;
  /** The last checkpoint or pause; null for a thread that was only captured. */
  worked_at: string | null;
  finished_at: string | null;
}

/** A thread as one short row of a list. Fields that are not set are left out. */
export interface ThreadRow {
  thread_id: string;
  title: string;
  resume_step?: string;
  project_slug: string;
  status: Thread["status"];
  paused?: true;
  branch?: string;
  source_state?: string;
  updated_at: string;
}

/** Shortens a thread to a row. */
export function rowOf(thread: Thread): ThreadRow {
  return {
    thread_id: thread.id,
    title: thread.title,
    resume_step: clip(thread.resume_step, 300) || undefined,
    project_slug: thread.project_slug,
    status: thread.status,
    paused: stateOf(thread) === "paused" || undefined,
    branch: thread.branch || undefined,
    source_state: thread.source_state || undefined,
    updated_at: thread.updated_at,
  };
}

/** The state that a thread is listed under. */
export function stateOf({ status, paused_at }: Thread): State {
  return status !== "open" ? status : paused_at ? "paused" : "active";
}

/** A title for a thread that was given none: the start of some text about it. */
export function titleFrom(text: string): string {
  return clip(text.trim().split("\n", 1)[0] ?? "", 80);
}
