import * as z from "zod";
import type { Call } from "../context.ts";
import * as fields from "../fields.ts";
import { countNotes, latestNotes, type Note } from "../notes.ts";
import type { Operation } from "../operation.ts";
import { threadMeant } from "../pick_thread.ts";
import { checkedSlug, findProject } from "../projects.ts";
import { rowOf, type State, STATES, type Thread, type ThreadRow, UNFINISHED } from "../thread.ts";
import { countThreads, listThreads, staleFilter, type ThreadFilter } from "../thread_lists.ts";
import { threadById } from "../threads.ts";

/** What `get_thread` may spend of an agent's context on notes, in characters. */
const NOTES_BUDGET = 12_000;

/** A project's current slug. An unknown one stays as it is, and so matches no thread. */
function currentSlug({ store }: Call, name: string | undefined): string | undefined {
  return name ? findProject(store, checkedSlug(name))?.slug ?? name : undefined;
}

const getInput = z.object({
  thread_id: fields.id,
  notes_offset: fields.offset.describe("Skip this many newest notes"),
  from_character: fields.offset.describe("Read on in a cut note"),
});

type ShortNote = Pick<Note, "id" | "kind" | "content" | "created_at"> & { cut_at_character?: number };

/** `get_thread` */
export const getThread: Operation<typeof getInput, { thread: Thread & { notes: ShortNote[] }; omitted_notes: number }> =
  {
    description: "Read one thread in full, with its latest notes.",
    input: getInput,
    access: "agent",
    effect: "read",
    tool: "default",
    run({ store }, { thread_id, notes_offset, from_character }) {
      const thread = threadById(store, thread_id);
      const notes: ShortNote[] = [];
      let budget = NOTES_BUDGET;
      for (const { id, kind, content, created_at } of latestNotes(store, thread.id, 5, notes_offset)) {
        if (budget <= 0) break;
        const start = notes.length ? 0 : from_character;
        const end = start + budget;
        notes.push({
          id,
          kind,
          created_at,
          content: content.slice(start, end).toWellFormed(),
          cut_at_character: end < content.length ? end : undefined,
        });
        budget -= Math.max(0, content.length - start);
      }
      return { thread: { ...thread, notes }, omitted_notes: countNotes(store, thread.id) - notes.length };
    },
  };

const readInput = z.object({ thread_id: fields.id, notes_limit: fields.limit(50, 200), notes_offset: fields.offset });

/** `read_thread` */
export const readThread: Operation<typeof readInput, Thread & { notes: Note[]; note_count: number }> = {
  description: "One thread with a page of its notes, whole and newest first.",
  input: readInput,
  access: "agent",
  effect: "read",
  route: "GET /api/threads/{thread_id}",
  run(call, { thread_id, notes_limit, notes_offset }) {
    const { store } = call;
    const thread = threadMeant(call, thread_id);
    return {
      ...thread,
      notes: latestNotes(store, thread.id, notes_limit, notes_offset),
      note_count: countNotes(store, thread.id),
    };
  },
};

const openInput = z.object({
  project_slug: fields.slug.optional(),
  energy: fields.energy.optional(),
  limit: fields.limit(10, 100),
  offset: fields.offset,
});

/** `list_open_threads` */
export const listOpenThreads: Operation<typeof openInput, { items: ThreadRow[]; total: number; omitted: number }> = {
  description: "List unfinished threads, newest first, in one project or all.",
  input: openInput,
  access: "agent",
  effect: "read",
  tool: "default",
  run(call, { project_slug, energy, limit, offset }) {
    const filter = { states: UNFINISHED, project_slug: currentSlug(call, project_slug), energy };
    const items = listThreads(call, filter, limit, offset).map(rowOf);
    const total = countThreads(call, filter);
    return { items, total, omitted: total - items.length };
  },
};

const GROUPS: Record<string, readonly State[]> = {
  unfinished: UNFINISHED,
  open: ["active", "paused"],
  finished: ["done", "dismissed"],
  all: STATES,
};

const listInput = openInput.extend({
  status: z.enum(["unfinished", "open", ...STATES, "finished", "all"]).default("unfinished").describe(
    "`open` is `active` and `paused` together",
  ),
  stale: z.boolean().optional(),
  limit: fields.limit(100, 500),
});

function filterOf(call: Call, { status, stale, project_slug: name, energy }: z.output<typeof listInput>): ThreadFilter {
  const states = GROUPS[status] ?? [status as State];
  const quiet = staleFilter(call, currentSlug(call, name));
  if (stale) return { ...quiet, energy, states: states.filter((state) => quiet.states.includes(state)) };
  return { states, energy, project_slug: quiet.project_slug, since: stale === false ? quiet.before : undefined };
}

/** `list_threads` */
export const listAnyThreads: Operation<typeof listInput, { items: Thread[]; total: number; offset: number }> = {
  description: "A page of threads, the most recently updated first.",
  input: listInput,
  access: "agent",
  effect: "read",
  route: "GET /api/threads",
  run(call, input) {
    const { limit, offset } = input;
    const filter = filterOf(call, input);
    if (!filter.states.length) return { items: [], total: 0, offset };
    return { items: listThreads(call, filter, limit, offset), total: countThreads(call, filter), offset };
  },
};
