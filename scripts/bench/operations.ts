// Each tool over MCP on stdio, and each other thread route over REST, at each store size.
import { hubOperations } from "../../lib/hub/operations.ts";
import { stdioServer } from "../../tests/support/stdio_server.ts";
import { ms, type Row, timeEach } from "./measure.ts";
import { writer } from "./seed.ts";
import { seededMachine, SIZES } from "./seeded_machine.ts";

const ROUNDS = 100;

/** The most milliseconds at each size. */
const TARGETS: Record<string, number[]> = {
  search_work: [2, 2, 10],
  upsert_progress: [2, 2, 2],
  pause_thread: [2, 2, 2],
};

type Case = [name: keyof typeof hubOperations, input: () => object, variant?: string];

function casesFor(ids: string[]): Case[] {
  const { pick, title, sentence, query, project } = writer(5);
  const thread = () => ({ thread_id: pick(ids) });
  const inProject = () => ({ project_slug: project() });
  let snoozed = "";
  const nothing = () => ({});
  return [
    ["session_digest", nothing],
    ["resolve_project", inProject],
    ["check_overlap", () => ({ query: title() })],
    ["upsert_progress", () => ({ ...thread(), content: sentence(), resume_step: sentence() })],
    [
      "upsert_thread",
      () => ({ ...inProject(), title: title(), goal: sentence(), content: sentence() }),
      "a new thread",
    ],
    ["pause_thread", () => ({ ...thread(), next_step: sentence() })],
    ["mark_done", thread],
    ["dismiss_thread", thread],
    ["get_thread", thread],
    ["list_open_threads", nothing],
    ["search_work", () => ({ query: query() })],
    ["set_reminder", () => ({ message: title(), due_at_iso: "30d" })],
    ["register_workspace", () => ({ ...inProject(), workspace_path: `/src/${pick(ids)}` })],
    ["list_projects", nothing],
    ["upsert_project", () => ({ ...inProject(), title: title() })],
    ["list_reminders", nothing],
    ["get_overview", nothing],
    ["suggest_next_up", () => ({ energy: "low" })],
    ["get_now", nothing],
    ["add_thread", () => ({ ...inProject(), title: title() })],
    ["read_thread", thread],
    ["list_threads", () => ({ stale: true }), "100 stale"],
    ["edit_thread", () => ({ ...thread(), goal: sentence() })],
    ["get_history", thread],
    ["get_stale_thread", nothing],
    ["keep_thread", thread],
    ["snooze_thread", () => ({ thread_id: snoozed = pick(ids) })],
    ["undo_change", () => ({ thread_id: snoozed })],
    ["get_progress_page", inProject],
  ];
}

async function timeAt(size: number): Promise<{ times: Record<string, number>; exportMs: number; importMs: number }> {
  using seeded = await seededMachine(size);
  const { machine, cwd, ids } = seeded;
  const file = `${machine.home}/all.jsonl`;
  const start = performance.now();
  await machine.json(["export", "-o", file]);
  const exported = performance.now();
  await machine.json(["import", file], { env: { ADHD_HUB_DATA_DIR: `${machine.home}/copy` } });
  const imported = performance.now();
  await using hub = await machine.serve();
  await using agent = await stdioServer(machine, { cwd });
  const tasks = casesFor(ids).map((
    [name, input],
  ) => [name, () => (hubOperations[name].tool ? agent : hub).call(name, input())]);
  return {
    times: await timeEach<string>(Object.fromEntries(tasks), ROUNDS),
    exportMs: exported - start,
    importMs: imported - exported,
  };
}

/** Times each operation at 100, 10,000 and 100,000 threads. */
export async function run(): Promise<Row[]> {
  const runs: Awaited<ReturnType<typeof timeAt>>[] = [];
  for (const size of SIZES) runs.push(await timeAt(size));
  const seconds = (key: "exportMs" | "importMs") => runs.map((one) => `${(one[key] / 1_000).toFixed(2)} s`).join(" / ");
  return [
    ...casesFor([]).map(([name, , variant]) => {
      const times = runs.map((one) => one.times[name]!);
      const limits = TARGETS[name];
      return {
        what: `\`${name}\` (${[hubOperations[name].tool ? "MCP" : "REST", variant].filter(Boolean).join(", ")})`,
        measured: times.map(ms).join(" / "),
        target: limits && `${limits.join(" / ")} ms`,
        met: limits?.every((limit, at) => times[at]! <= limit),
      };
    }),
    { what: "`export`", measured: seconds("exportMs") },
    { what: "`import`", measured: seconds("importMs") },
  ];
}
