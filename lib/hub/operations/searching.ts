import * as z from "zod";
import * as fields from "../fields.ts";
import type { Operation } from "../operation.ts";
import { findOverlap, type Overlap } from "../search/overlap.ts";
import { searchThreads } from "../search/search_threads.ts";
import { rowOf, type ThreadRow } from "../thread.ts";

const searchInput = z.object({
  query: fields.query,
  limit: fields.limit(10, 50),
  include_done: z.boolean().default(false),
});

/** A thread that a search found, with the text around the match. */
type SearchHit = Omit<ThreadRow, "resume_step"> & { snippet: string };

/** `search_work` */
export const searchWork: Operation<typeof searchInput, { hits: SearchHit[]; omitted: number }> = {
  description: "Search titles, fields and notes in all projects for threads with all these words.",
  input: searchInput,
  access: "agent",
  effect: "read",
  tool: "default",
  route: "GET /api/search",
  run({ store }, { query, limit, include_done }) {
    const { hits, omitted } = searchThreads(store, query, limit, include_done);
    return {
      hits: hits.map(({ thread, snippet }) => ({ ...rowOf(thread), resume_step: undefined, snippet })),
      omitted,
    };
  },
};

const overlapInput = z.object({ query: fields.query.describe("The task, in a sentence"), limit: fields.limit(5, 20) });

/** `check_overlap` */
export const checkOverlap: Operation<
  typeof overlapInput,
  { hits: (Omit<Overlap, "thread"> & { thread: ThreadRow })[] }
> = {
  description:
    "Before starting a task, find half-done threads like it in any project. Act on likely_duplicate; other hits are guesses.",
  input: overlapInput,
  access: "agent",
  effect: "read",
  tool: "default",
  route: "GET /api/overlap",
  run: ({ store }, { query, limit }) => ({
    hits: findOverlap(store, query, limit).map((hit) => ({ ...hit, thread: rowOf(hit.thread) })),
  }),
};
