// The dashboard's pages, from a running `adhd-hub serve` that holds 100,000 threads.
import assert from "node:assert/strict";
import { openHub } from "../../lib/hub/open_hub.ts";
import { Machine, OWNER_TOKEN } from "../../tests/support/program.ts";
import { ms, type Row, timeEach } from "./measure.ts";
import { seedHub, writer } from "./seed.ts";

const THREADS = 100_000;
const ROUNDS = 60;
const MOST_MS = 10;
const MOST_KB = 100;

async function seed(machine: Machine): Promise<string[]> {
  const hub = await openHub(machine.env);
  using _store = hub.store;
  return seedHub(hub, THREADS);
}

/** Gives a way to fetch pages as a browser that has signed in. */
async function signIn(url: string): Promise<(path: string) => Promise<string>> {
  const body = new URLSearchParams({ token: OWNER_TOKEN });
  const reply = await fetch(`${url}/ui/sign-in`, {
    method: "POST",
    body,
    headers: { origin: url },
    redirect: "manual",
  });
  const cookie = reply.headers.get("set-cookie")!.split(";")[0]!;
  return async (path) => {
    const response = await fetch(url + path, { headers: { cookie }, redirect: "error" });
    assert.equal(response.status, 200, path);
    return response.text();
  };
}

async function firstLoad(get: (path: string) => Promise<string>, name: string, path: string): Promise<Row> {
  const page = await get(path);
  const assets = await Promise.all([...new Set(page.match(/\/ui\/assets\/[^"]+/g))].map(get));
  const kb = new Blob([page, ...assets]).size / 1000;
  const measured = `${kb.toFixed(0)} KB in ${assets.length + 1} requests, before compression`;
  return { what: `First load of ${name}`, measured, target: `${MOST_KB} KB`, met: kb < MOST_KB };
}

/** Times each page as a whole request over loopback, and weighs a first load. */
export async function run(): Promise<Row[]> {
  using machine = new Machine();
  const ids = await seed(machine);
  await using server = await machine.serve();
  const get = await signIn(server.url);
  const { pick, title, sentence } = writer(7);
  const projects: { project_slug: string }[] = (await server.call("list_projects")).items;
  const busy = pick(ids);
  for (let n = 0; n < 200; n++) {
    const content = `${sentence()}. \`${title()}\`\n\n- ${sentence()}\n- **${sentence()}**`;
    await server.call("upsert_progress", { thread_id: busy, focus: title(), next_steps: [title(), title()], content });
  }
  const pages: Record<string, () => string> = {
    "Now": () => "/ui/",
    "My work": () => "/ui/work",
    "My work, page 100": () => "/ui/work?page=100",
    "My work, one project's finished threads": () => `/ui/work?status=finished&project=${pick(projects).project_slug}`,
    "Search, two words": () => `/ui/work?q=${encodeURIComponent(title().split(" ").slice(-2).join(" "))}`,
    "Search, first three letters": () => `/ui/work?q=${encodeURIComponent(title().slice(0, 3))}`,
    "Projects": () => "/ui/projects",
    "Thread": () => `/ui/threads/${pick(ids)}`,
    "Thread with 200 notes": () => `/ui/threads/${busy}`,
    "History of 200 changes": () => `/ui/threads/${busy}/history`,
    "Progress": () => "/ui/progress",
    "Settings": () => "/ui/settings",
    "Issue sync": () => "/ui/settings/issue-sync",
    "Agent tokens": () => "/ui/settings/tokens",
    "Nudges": () => "/ui/settings/nudges",
    "The check for live updates": () => "/ui/mark",
  };
  const tasks = Object.fromEntries(Object.entries(pages).map(([name, path]) => [name, () => get(path())]));
  return [
    await firstLoad(get, "Now", "/ui/"),
    await firstLoad(get, "My work", "/ui/work"),
    ...Object.entries(await timeEach(tasks, ROUNDS)).map(([what, time]) => (
      { what: `${what}, at 100,000 threads`, measured: ms(time), target: `${MOST_MS} ms`, met: time < MOST_MS }
    )),
  ];
}
