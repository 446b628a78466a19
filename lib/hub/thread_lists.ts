import type { Hub } from "./context.ts";
import { staleBefore } from "./settings.ts";
import type { SqlValue, Store } from "./store.ts";
import { type Energy, type State, STATES, type Thread, UNFINISHED } from "./thread.ts";
import { selectThreads, threadsNumbered } from "./threads.ts";

/** Which threads to list. */
export interface ThreadFilter {
  states: readonly State[];
  project_slug?: string;
  energy?: Energy;
  /** Leave out snoozed threads and, unless one is named, archived projects. */
  awake?: boolean;
  /** Only threads last updated before this time. */
  before?: string;
  /** Only threads last updated at or after this time. */
  since?: string;
}

const NOT_ARCHIVED = "project_slug NOT IN (SELECT slug FROM projects WHERE archived_at IS NOT NULL)";

function conditions(hub: Hub, filter: ThreadFilter): { sql: string; values: SqlValue[] } {
  const parts: [wanted: unknown, sql: string, ...values: SqlValue[]][] = [
    [filter.project_slug, "project_slug = ?", filter.project_slug],
    [filter.energy, "energy = ?", filter.energy],
    // Spelled out, so that SQLite sees that its partial index applies.
    [filter.energy && filter.energy !== "unknown", "energy <> 'unknown'"],
    [filter.awake, "coalesce(snoozed_until, '') <= ?", filter.awake ? hub.now().toISOString() : ""],
    [filter.awake && !filter.project_slug, NOT_ARCHIVED],
    [filter.before, "updated_at < ?", filter.before],
    [filter.since, "updated_at >= ?", filter.since],
  ];
  const used = parts.filter(([wanted]) => wanted);
  return { sql: used.map(([, sql]) => ` AND ${sql}`).join(""), values: used.flatMap(([, , ...values]) => values) };
}

function quoted(states: readonly State[]): string[] {
  return STATES.filter((state) => states.includes(state)).map((state) => `'${state}'`);
}

/** A page of threads, the most recently updated first. */
export function listThreads(
  hub: Hub,
  filter: ThreadFilter,
  limit: number,
  offset = 0,
  order: "DESC" | "ASC" = "DESC",
): Thread[] {
  const { sql, values } = conditions(hub, filter);
  // One index scan for each state, which SQLite merges without sorting.
  const scans = quoted(filter.states).map((state) => `SELECT n, updated_at FROM threads WHERE state = ${state}${sql}`);
  const merged = `${scans.join(" UNION ALL ")} ORDER BY updated_at ${order}, n ${order} LIMIT ? OFFSET ?`;
  return threadsNumbered(hub.store, hub.store.column(merged, ...scans.flatMap(() => values), limit, offset));
}

/** The unfinished threads last checkpointed or paused: anywhere, in a project, or on one of its branches. */
export function lastWorkedOn(hub: Hub, limit: number, project_slug?: string, branch?: string): Thread[] {
  const scope = !project_slug ? NOT_ARCHIVED : branch ? "project_slug = ? AND branch = ?" : "project_slug = ?";
  return selectThreads(
    hub.store,
    `WHERE worked_at IS NOT NULL AND finished_at IS NULL AND ${scope} ORDER BY worked_at DESC, n DESC LIMIT ?`,
    ...project_slug ? [project_slug, branch].filter(Boolean) : [],
    limit,
  );
}

/** How many threads are in each state, in one project or in all. */
export function countByState(store: Store, project?: string): Record<State, number> {
  const counts = { active: 0, paused: 0, blocked: 0, done: 0, dismissed: 0 };
  const rows = project
    ? store.all<{ state: State; total: number }>(
      "SELECT state, total FROM thread_counts WHERE project_slug = ?",
      project,
    )
    : store.all<{ state: State; total: number }>("SELECT state, sum(total) AS total FROM thread_counts GROUP BY state");
  for (const { state, total } of rows) counts[state] = total;
  return counts;
}

function countRows(hub: Hub, filter: ThreadFilter): number {
  const { sql, values } = conditions(hub, filter);
  return hub.store.value(`SELECT count(*) FROM threads WHERE state IN (${quoted(filter.states)})${sql}`, ...values) ??
    0;
}

/** How many threads `awake` would leave out. */
function countAsleep(hub: Hub, filter: ThreadFilter): number {
  const { store } = hub;
  const { sql, values } = conditions(hub, filter);
  const archived = filter.project_slug
    ? []
    : store.column<string>("SELECT slug FROM projects WHERE archived_at IS NOT NULL");
  const snoozed = store.value<number>(
    `SELECT count(*) FROM threads INDEXED BY threads_snoozed
     WHERE snoozed_until > ? AND state IN (${quoted(filter.states)})${sql}${
      archived.length ? ` AND ${NOT_ARCHIVED}` : ""
    }`,
    hub.now().toISOString(),
    ...values,
  );
  return archived.reduce((sum, project_slug) => sum + countThreads(hub, { ...filter, project_slug }), snoozed ?? 0);
}

/** How many threads a filter selects. It subtracts from stored totals, since few threads are fresh or asleep. */
export function countThreads(hub: Hub, { awake, ...filter }: ThreadFilter): number {
  if (awake) return countThreads(hub, filter) - countAsleep(hub, filter);
  if (filter.energy || filter.since) return countRows(hub, filter);
  const stored = `SELECT total(total) FROM thread_counts WHERE state IN (${quoted(filter.states)})`;
  const { project_slug } = filter;
  const total = project_slug
    ? hub.store.value<number>(`${stored} AND project_slug = ?`, project_slug)!
    : hub.store.value<number>(stored)!;
  return filter.before ? total - countRows(hub, { ...filter, before: undefined, since: filter.before }) : total;
}

/** The filter for unfinished threads that have had no sign of life for `days`, by default the owner's setting. */
export function staleFilter(hub: Hub, project_slug?: string, days?: number): ThreadFilter {
  return { states: UNFINISHED, project_slug, awake: true, before: staleBefore(hub, days) };
}
