import * as z from "zod";
import type { Call } from "../context.ts";
import * as fields from "../fields.ts";
import type { Operation } from "../operation.ts";
import { localNow } from "../settings.ts";
import { rowOf, type State, type ThreadRow } from "../thread.ts";
import { countByState, countThreads, staleFilter } from "../thread_lists.ts";
import { selectThreads } from "../threads.ts";

/** Totals over all projects, and what was finished lately. */
export interface Overview {
  counts: Record<State, number>;
  stale_count: number;
  /** Threads done in each week, oldest first. A week starts on Monday in the owner's time zone. */
  weeks: { start: string; done: number }[];
  recently_done: (ThreadRow & { finished_at: string | null })[];
}

function doneByWeek(call: Call, weeks: number): Overview["weeks"] {
  const now = localNow(call);
  const monday = (weeksAgo: number) => now.subtract({ days: now.dayOfWeek - 1 }).add({ weeks: -weeksAgo }).startOfDay();
  return Array.from({ length: weeks }, (_, index) => weeks - 1 - index).map((weeksAgo) => ({
    start: monday(weeksAgo).toPlainDate().toString(),
    done: call.store.value<number>(
      "SELECT count(*) FROM threads WHERE status = 'done' AND finished_at >= ? AND finished_at < ?",
      ...[weeksAgo, weeksAgo - 1].map((ago) => new Date(monday(ago).epochMilliseconds).toISOString()),
    ) ?? 0,
  }));
}

const input = z.object({ weeks: fields.limit(8, 52), limit: fields.limit(5, 100) });

/** `get_overview` */
export const getOverview: Operation<typeof input, Overview> = {
  description: "Totals over all projects, and what was finished in recent weeks.",
  input,
  access: "agent",
  effect: "read",
  tool: "all",
  route: "GET /api/overview",
  run: (call, { weeks, limit }) => ({
    counts: countByState(call.store),
    stale_count: countThreads(call, staleFilter(call)),
    weeks: doneByWeek(call, weeks),
    recently_done: selectThreads(call.store, "WHERE status = 'done' ORDER BY finished_at DESC LIMIT ?", limit)
      .map((thread) => ({ ...rowOf(thread), resume_step: undefined, finished_at: thread.finished_at })),
  }),
};

/** `get_change_mark` */
export const getChangeMark: Operation<typeof fields.nothing, { mark: string }> = {
  description: "A value that differs whenever anything was written, by this process or another. Cheap to poll.",
  input: fields.nothing,
  access: "agent",
  effect: "read",
  run: ({ store }) => ({
    mark: store.value<string>("SELECT data_version || '.' || total_changes() FROM pragma_data_version")!,
  }),
};
