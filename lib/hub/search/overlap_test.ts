import assert from "node:assert/strict";
import { REWORDED, THREADS, UNRELATED } from "../../../tests/fixtures/overlap/corpus.ts";
import { testHub } from "../../../tests/support/test_hub.ts";
import { ownCall } from "../context.ts";
import { ensureProject } from "../project_identity.ts";
import { createThread } from "../thread_changes.ts";
import { findOverlap } from "./overlap.ts";

Deno.test("among 1,000 threads, overlap finds reworded tasks and seldom calls new work a duplicate", () => {
  const call = ownCall(testHub().hub);
  for (const { id, project, title, goal, resume } of THREADS) {
    createThread(call, {
      title,
      goal,
      resume_step: resume,
      project_slug: ensureProject(call, { project_slug: project }).slug,
    }, { id });
  }
  for (const half of ["tune", "test"]) {
    const reworded = REWORDED.filter((row) => row.half === half);
    const unrelated = UNRELATED.filter((row) => row.half === half).map(({ task }) =>
      findOverlap(call.store, task, 1)[0]
    );
    const found = reworded.filter(({ task, thread }) =>
      findOverlap(call.store, task, 3).some((hit) => hit.thread.id === thread)
    ).length;
    const alarms = unrelated.filter((hit) => hit?.likely_duplicate).length;
    assert.ok(reworded.length >= 100 && found >= 0.9 * reworded.length, `${half}: found ${found}/${reworded.length}`);
    assert.ok(unrelated.length >= 100 && alarms <= 0.05 * unrelated.length, `${half}: ${alarms} false alarms`);
  }
});

Deno.test("overlap looks across projects, skips finished threads, and is silent without shared words", async () => {
  const { call, start } = testHub();
  const id = await start("Fix login redirect loop", { project_slug: "shop" });
  await call("mark_done", { thread_id: await start("Login redirect loops on Safari") });
  const { hits } = await call("check_overlap", { query: "signing in keeps redirecting forever" });
  assert.deepEqual(hits.map(({ thread, likely_duplicate }) => [thread.thread_id, likely_duplicate]), [[id, true]]);
  assert.match(hits[0]!.reason, /likely the same work: .*redirecting/);
  for (const query of ["Add a CSV export for invoices", "fix the bug", "", "?!"]) {
    assert.deepEqual((await call("check_overlap", { query })).hits, []);
  }
});

Deno.test("an old thread whose every word is common is still found", async () => {
  const { call, start, wait } = testHub();
  const id = await start("Cache invoice totals");
  wait(3_600_000);
  for (let count = 0; count < 160; count++) {
    for (const word of ["Cache", "Invoice", "Totals"]) await start(`${word} item${count}`);
  }
  assert.equal((await call("check_overlap", { query: "cache the invoice totals" })).hits[0]?.thread.thread_id, id);
});
