import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fails, inRepository, testHub } from "../../tests/support/test_hub.ts";
import { DAY, HOUR, MINUTE } from "../base/time.ts";
import { ENERGIES, STATUSES, UNFINISHED } from "./thread.ts";
import { countThreads, listThreads, staleFilter } from "./thread_lists.ts";

Deno.test("a digest leads with the thread last worked on, caps its list, and changes nothing", async () => {
  const { from, hub, wait } = testHub();
  const agent = from(inRepository());
  for (let n = 0; n < 7; n++) await agent("upsert_progress", { title: `Old ${n}` });
  wait(4 * DAY);
  const { thread_id } = await agent("upsert_progress", {
    title: "Latest",
    resume_step: "Open a.ts",
    blocked_reason: "Review",
  });
  wait(HOUR);
  await agent("add_thread", { title: "A passing thought" });
  await from(inRepository("other", "/src/other"))("upsert_progress", { title: "Other branch" });
  const written = hub.store.value("SELECT total_changes()");
  const digest = await agent("session_digest", { query: "Old 3", energy: "low" });
  assert.deepEqual([digest.items[0]?.thread_id, digest.items[0]?.resume_step, digest.items[1]?.title], [
    thread_id,
    "Open a.ts",
    "Old 3",
  ]);
  assert.deepEqual([digest.items.length, digest.open_count, digest.omitted, digest.stale_count], [5, 10, 5, 7]);
  assert.equal(hub.store.value("SELECT total_changes()"), written);
});

Deno.test("next-up puts this project first, blocked work last, and gives each a reason", async () => {
  const { from, call, start, wait } = testHub();
  await from(inRepository())("upsert_progress", { title: "Here" });
  const reminded = await start("Reminded", { project_slug: "b" });
  for (
    const [title, more] of [["Easy", { energy: "low" }], ["Recent", {}], ["Stuck", { blocked_reason: "x" }]] as const
  ) {
    wait(HOUR);
    await start(title, { project_slug: "b", ...more });
  }
  await call("set_reminder", { message: "Today", thread_id: reminded });
  const ranked = async (invoke: typeof call, input = {}) =>
    (await invoke("suggest_next_up", { limit: 5, ...input })).items.map(({ title, reason }) => `${title}: ${reason}`);
  assert.deepEqual(await ranked(from(inRepository())), [
    "Here: where you left off on this branch, worked on 3 hours ago",
    "Recent: where you left off, worked on 1 hour ago",
    "Reminded: its reminder is due",
    "Easy: worked on 2 hours ago",
    "Stuck: blocked, and nothing else is ready",
  ]);
  assert.match((await ranked(call, { energy: "low" }))[0]!, /^Easy/);
});

Deno.test("stale threads are asked about one at a time, and can be kept or snoozed", async () => {
  const { call, start, wait } = testHub();
  const first = await start("First");
  wait(MINUTE);
  const second = await start("Second");
  const asked = async () => (await call("get_stale_thread", {})).thread?.id;
  assert.equal(await asked(), undefined);
  wait(400 * DAY);
  assert.equal(await asked(), first);
  await call("keep_thread", { thread_id: first });
  assert.equal(await asked(), second);
  await call("snooze_thread", { thread_id: second, until: "2d" });
  assert.equal(await asked(), undefined);
  assert.deepEqual((await call("get_now", {})).suggestions.map(({ thread }) => thread.id), [first]);
  wait(2 * DAY);
  assert.equal(await asked(), second);
  await call("undo_change", { thread_id: second });
  assert.equal(await asked(), second);
  await fails(call("snooze_thread", { thread_id: second, until: "2020-01-01" }), "invalid", /has passed/);
});

Deno.test("shelving takes only old threads, and undoing it restores them as they were", async () => {
  const { call, start, read, wait } = testHub();
  const [old, snoozed] = [await start("Old", { blocked_reason: "Waiting" }), await start("Snoozed")];
  wait(40 * DAY);
  await start("Fresh");
  await call("snooze_thread", { thread_id: snoozed });
  const before = await read(old);
  assert.equal((await call("shelve_threads", { older_than_days: 30 })).shelved, 1);
  assert.equal((await read(old)).status, "dismissed");
  assert.deepEqual(await call("unshelve_threads", {}), { restored: 1 });
  assert.deepEqual({ ...await read(old), revision: 1 }, before);
  assert.deepEqual(await call("unshelve_threads", {}), { restored: 0 });
});

Deno.test("an archived project stays out of next-up until someone works on it", async () => {
  const { call, start } = testHub();
  const thread_id = await start("Work");
  await call("archive_project", { project_slug: "app" });
  assert.deepEqual((await call("get_now", {})).suggestions, []);
  await call("upsert_progress", { thread_id });
  assert.equal((await call("get_now", {})).suggestions.length, 1);
});

Deno.test("dropped work shows everywhere until it is picked up or dismissed", async () => {
  const { from, call, wait } = testHub();
  const agent = from(inRepository());
  const report = (id: string, changed_ms_ago = HOUR) =>
    agent("report_dropped_work", { id, files: ["a.ts"], changed_ms_ago });
  const shown = async () =>
    (await call("get_now", {})).dropped_work.map(({ id, files, machine }) => [id, files, machine]);
  await report("s1");
  await call("dismiss_dropped_work", { id: "s1" });
  await report("s1");
  assert.deepEqual(await shown(), []);
  await report("s2");
  await from(inRepository("other", "/src/other"))("upsert_progress", { title: "Elsewhere" });
  assert.deepEqual(await shown(), [["s2", ["a.ts"], "laptop"]]);
  wait(MINUTE);
  await agent("upsert_progress", { title: "Picked up" });
  assert.deepEqual(await shown(), []);
});

Deno.test("stored totals always equal the lists that they stand for", async () => {
  const step = fc.record({
    thread: fc.nat(5),
    project_slug: fc.constantFrom("a", "b"),
    status: fc.constantFrom(...STATUSES),
    energy: fc.constantFrom(...ENERGIES),
    action: fc.constantFrom("edit", "edit", "pause", "snooze", "archive", "wait"),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 25 }), async (steps) => {
      const { hub, call, start, wait } = testHub();
      const ids: string[] = [];
      for (let n = 0; n < 6; n++) ids.push(await start(`T${n}`, { project_slug: n % 2 ? "a" : "b" }));
      for (const { thread, action, ...values } of steps) {
        const thread_id = ids[thread]!;
        if (action === "edit") await call("edit_thread", { thread_id, ...values });
        if (action === "pause") await call("pause_thread", { thread_id, next_step: "x" });
        if (action === "snooze") await call("snooze_thread", { thread_id });
        if (action === "archive") await call("archive_project", values);
        if (action === "wait") wait(4 * DAY);
      }
      for (const project_slug of [undefined, "a"]) {
        const filters = [staleFilter(hub, project_slug), { states: UNFINISHED, project_slug }, {
          states: ["paused", "done"] as const,
          project_slug,
          energy: "low" as const,
        }];
        for (const filter of filters) assert.equal(countThreads(hub, filter), listThreads(hub, filter, 10).length);
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});
