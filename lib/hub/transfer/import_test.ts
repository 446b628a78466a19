import assert from "node:assert/strict";
import * as fc from "fast-check";
import { inRepository, testHub } from "../../../tests/support/test_hub.ts";
import { HOUR } from "../../base/time.ts";
import type { Hub } from "../context.ts";
import { exportStream } from "./export.ts";
import { importBytes } from "./import.ts";

const exported = (hub: Hub) => new Response(exportStream(hub)).text();
const importText = (hub: Hub, text: string) => importBytes(hub, new TextEncoder().encode(text));

async function filledHub() {
  const source = testHub();
  const { call, from, start } = source;
  const { thread_id } = await from(inRepository())("upsert_thread", {
    title: "Ünïcode 登录",
    content: "line\r\n\u2028two",
    links: ["https://example.com/1"],
  });
  await from({ ...inRepository(), queued_ms: 0, request_id: "r1", new_thread_id: "0ff1111111" })("pause_thread", {
    thread_id: ".",
    next_step: "Cue",
  });
  await call("set_reminder", { message: "Soon", thread_id });
  await call("mark_done", { thread_id: await start("Second", { project_slug: "other" }), note: "Done" });
  await from(inRepository())("report_dropped_work", { id: "s1", files: ["a.ts"], changed_ms_ago: 1 });
  await call("set_time_zone", { time_zone: "Asia/Tokyo" });
  await call("set_nudges", { service: "ntfy", url: "https://ntfy.example/private-topic" });
  await call("create_token", { name: "laptop-token" });
  return { ...source, thread_id, text: await exported(source.hub) };
}

Deno.test("export, import into an empty Hub and export again give the same file, without secrets", async () => {
  const { text } = await filledHub();
  const { hub, call } = testHub();
  const { added } = importText(hub, text);
  assert.deepEqual(added, {
    projects: 2,
    threads: 2,
    thread_aliases: 1,
    notes: 2,
    changes: 4,
    reminders: 1,
    dropped_work: 1,
    settings: 1,
  });
  assert.equal(await exported(hub), text);
  assert.doesNotMatch(text, /private-topic|laptop-token/);
  assert.equal((await call("search_work", { query: "登录 two" })).hits.length, 1);
  assert.deepEqual(importText(hub, text), { added: {}, updated_threads: 0 });
  assert.equal(await exported(hub), text);
});

Deno.test("a file saved with a BOM, CRLF or blank lines imports the same", async () => {
  const { text } = await filledHub();
  for (
    const variant of [
      `\ufeff${text}`,
      text.replaceAll("\n", "\r\n"),
      `\n${text.replaceAll("\n", "\n \n")}`,
      text.trimEnd(),
    ]
  ) {
    const { hub } = testHub();
    importText(hub, variant);
    assert.equal(await exported(hub), text);
  }
});

Deno.test("a damaged file changes nothing, and the error names the line", async () => {
  const { text } = await filledHub();
  const lines = text.trimEnd().split("\n");
  const cases: [string, RegExp][] = [
    ["", /the file is empty/],
    ['{"hello":1}', /Line 1: it is not the header/],
    [text.replace('"version":1', '"version":2'), /Line 1: format version 2 needs a newer/],
    [lines.with(3, lines[3]!.slice(0, 50)).join("\n"), /Line 4: /],
    [text.replace('"status":"open"', '"status":"odd"'), /Line 4: status/],
    [text.replace("https://example.com/1", "javascript:1"), /Line 4: links/],
    [lines.toSpliced(3, 1).join("\n"), /Line 5: it belongs to a thread or project that no earlier line holds/],
    [lines.toSpliced(-2, 1).join("\n"), /promises 14 rows, but the file holds 13/],
    [lines.slice(0, -1).join("\n"), /cut short/],
    [text.replace("Asia/Tokyo", "Nowhere"), /Line 15: .*Nowhere/],
  ];
  const { hub } = testHub();
  const empty = await exported(hub);
  for (const [damaged, message] of cases) assert.throws(() => importText(hub, damaged), message);
  assert.equal(await exported(hub), empty);
});

Deno.test("importing into a Hub in use joins the same repository, and keeps the latest value of each field", async () => {
  const source = await filledHub();
  const { hub, from, read, wait } = testHub();
  await from({})("resolve_project", { project_slug: "app", repo_url: "https://example.com/someone-else/app" });
  await from({})("resolve_project", { project_slug: "mine", repo_url: "git@example.com:o/app.git" });
  importText(hub, source.text);
  assert.equal((await read(source.thread_id)).project_slug, "mine");
  source.wait(HOUR);
  await source.call("pause_thread", { thread_id: source.thread_id, next_step: "Later cue" });
  assert.equal(importText(hub, await exported(source.hub)).updated_threads, 1);
  importText(hub, source.text);
  assert.equal((await read(source.thread_id)).resume_step, "Later cue");

  source.wait(HOUR);
  await source.call("mark_done", { thread_id: source.thread_id });
  wait(5 * HOUR);
  await from({})("upsert_progress", { thread_id: source.thread_id, goal: "Set here, later" });
  importText(hub, await exported(source.hub));
  const { status, finished_at, goal, project_slug } = await read(source.thread_id);
  assert.deepEqual([status, finished_at, goal, project_slug], [
    "done",
    source.hub.now().toISOString(),
    "Set here, later",
    "mine",
  ]);
});

Deno.test("a file with random damage is refused whole, or else leaves a Hub that works", async () => {
  const bytes = new TextEncoder().encode((await filledHub()).text);
  const edits = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const { hub, call } = testHub();
      const damaged = bytes.slice();
      for (const [at, byte] of changes) damaged[at] = byte;
      try {
        importBytes(hub, damaged);
      } catch (error) {
        assert.match(String(error), /Cannot import, so nothing was changed\. Line \d+/);
        return assert.equal((await call("list_projects", {})).total, 0);
      }
      assert.equal((await call("list_threads", { status: "all" })).items.length, 2);
      await call("get_now", {});
    }),
    { seed: 3, numRuns: 200 },
  );
});
