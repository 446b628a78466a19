// The answers to "where was I?", for agents and for people.
import * as z from "zod";
import { clip } from "../../base/text.ts";
import type { Call } from "../context.ts";
import { type DroppedWork, listDroppedWork } from "../dropped_work.ts";
import * as fields from "../fields.ts";
import { nextUp, type Suggestion } from "../next_up.ts";
import type { Operation } from "../operation.ts";
import { hasClues, identifyProject, type ProjectHints, prospectiveSlug } from "../project_identity.ts";
import { dueReminders, type Reminder } from "../reminders.ts";
import { rowOf, type Thread, type ThreadRow, UNFINISHED } from "../thread.ts";
import { countThreads, listThreads, staleFilter } from "../thread_lists.ts";
import { findThread } from "../threads.ts";

const MOST_REMINDERS_SHOWN = 5;

/** A ranked row. The first of a list also says what the work is. */
export type RankedRow = ThreadRow & Partial<Pick<Thread, "goal" | "focus" | "next_steps" | "blocked_reason">> & {
  reason: string;
};

/** Suggestions as short rows. */
export function rankedRows(suggestions: Suggestion[]): RankedRow[] {
  return suggestions.map(({ thread, reason }, rank) => ({
    ...rowOf(thread),
    reason,
    blocked_reason: thread.status === "blocked" && clip(thread.blocked_reason, 200) || undefined,
    ...rank === 0 && {
      resume_step: thread.resume_step || undefined,
      goal: clip(thread.goal, 400) || undefined,
      focus: clip(thread.focus, 400) || undefined,
      next_steps: thread.next_steps.slice(0, 8).map((step) => clip(step, 200)),
    },
  }));
}

/** The slug that a call is about, even if no such project exists yet; undefined for all projects. */
function scopeOf(call: Call, hints: ProjectHints): string | undefined {
  return identifyProject(call, hints)?.slug ?? (hasClues(call, hints) ? prospectiveSlug(call, hints) : undefined);
}

/** What a starting agent is told. */
export interface Digest {
  project_slug: string | null;
  items: RankedRow[];
  open_count: number;
  stale_count: number;
  omitted: number;
  due_reminders: Pick<Reminder, "id" | "message" | "kind" | "thread_id">[];
  omitted_reminders?: number;
}

const digestInput = z.object({
  ...fields.projectHints,
  query: fields.query.describe("Today's task").optional(),
  energy: fields.energy.optional(),
});

/** `session_digest` */
export const sessionDigest: Operation<typeof digestInput, Digest> = {
  description: "Call first in a session: where work stopped in this project (Resume cue first) and due reminders.",
  input: digestInput,
  access: "agent",
  effect: "read",
  tool: "default",
  route: "GET /api/digest",
  run(call, { query, energy, ...hints }) {
    const project_slug = scopeOf(call, hints);
    const due = dueReminders(call).filter(({ thread_id }) =>
      !thread_id || !project_slug || findThread(call.store, thread_id)?.project_slug === project_slug
    );
    const items = rankedRows(
      nextUp(call, { project_slug, branch: call.caller.branch, query, energy, due, lastAlwaysFirst: true }, 5),
    );
    const open_count = countThreads(call, { states: UNFINISHED, project_slug });
    return {
      project_slug: project_slug ?? null,
      items,
      open_count,
      stale_count: countThreads(call, staleFilter(call, project_slug)),
      omitted: open_count - items.length,
      due_reminders: due.slice(0, MOST_REMINDERS_SHOWN).map(({ id, message, kind, thread_id }) => ({
        id,
        message,
        kind,
        thread_id,
      })),
      omitted_reminders: Math.max(0, due.length - MOST_REMINDERS_SHOWN) || undefined,
    };
  },
};

function acrossProjects(
  call: Call,
  input: ProjectHints & { energy?: Thread["energy"] },
  due: Reminder[],
  limit: number,
): Suggestion[] {
  const project_slug = identifyProject(call, input)?.slug;
  const situation = { energy: input.energy, due };
  const here = project_slug ? nextUp(call, { ...situation, project_slug, branch: call.caller.branch }, limit) : [];
  if (here.length === limit) return here;
  const elsewhere = nextUp(call, situation, limit + here.length).filter(({ thread }) =>
    thread.project_slug !== project_slug
  );
  return [...here, ...elsewhere].slice(0, limit);
}

const nextInput = z.object({ ...fields.projectHints, energy: fields.energy.optional(), limit: fields.limit(4, 20) });

/** `suggest_next_up` */
export const suggestNextUp: Operation<typeof nextInput, { items: RankedRow[] }> = {
  description: "What to work on next across all projects, this one first, each with its reason.",
  input: nextInput,
  access: "agent",
  effect: "read",
  tool: "all",
  route: "GET /api/next-up",
  run: (call, input) => ({ items: rankedRows(acrossProjects(call, input, dueReminders(call), input.limit)) }),
};

/** All that `now` and the dashboard's first page show. */
export interface Now {
  suggestions: Suggestion[];
  open_count: number;
  due_reminders: Reminder[];
  dropped_work: DroppedWork[];
  /** The one stale thread to ask "still relevant?" about: the oldest that is not suggested. */
  stale_thread: Thread | null;
}

/** `get_now` */
export const getNow: Operation<typeof nextInput, Now> = {
  description:
    "Where you left off, across projects: next-up threads, due reminders, dropped work and one stale thread.",
  input: nextInput,
  access: "agent",
  effect: "read",
  route: "GET /api/now",
  run(call, input) {
    const due = dueReminders(call);
    const suggestions = acrossProjects(call, input, due, input.limit);
    const oldest = listThreads(call, staleFilter(call), suggestions.length + 1, 0, "ASC");
    return {
      suggestions,
      open_count: countThreads(call, { states: UNFINISHED }),
      due_reminders: due.filter(({ kind }) => kind !== "session").slice(0, MOST_REMINDERS_SHOWN),
      dropped_work: listDroppedWork(call, 3, identifyProject(call, input)?.slug),
      stale_thread: oldest.find(({ id }) => !suggestions.some(({ thread }) => thread.id === id)) ?? null,
    };
  },
};
