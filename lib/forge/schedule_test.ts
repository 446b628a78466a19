import assert from "node:assert/strict";
import { eventually } from "../../tests/support/eventually.ts";
import { memoryInbox } from "../../tests/support/memory_inbox.ts";
import { MINUTE } from "../base/time.ts";
import { pollDueAt } from "./inbox/cron.ts";
import { importOverdue } from "./overdue.ts";
import { startInbox } from "./schedule.ts";
import { readState } from "./store/state.ts";

Deno.test("a new inbox waits for its turn, and of several schedules one makes the poll that was missed", async () => {
  const { github, hub, clock, threads } = await memoryInbox();
  github.open("[ADHD] Work", "");
  assert.ok(importOverdue(hub));
  await startInbox(hub, assert.fail).stop();
  assert.ok(!importOverdue(hub));
  clock.time += 45 * MINUTE;
  assert.ok(importOverdue(hub));

  const schedules = [1, 2, 3].map(() => startInbox(hub, assert.fail));
  await eventually(() => readState(hub.store, "last_run"));
  await Promise.all(schedules.map((schedule) => schedule.stop()));
  assert.equal(threads().length, 1);
  assert.equal(github.log.filter((line) => line.includes("/issues")).length, 1);
  clock.time += 29 * MINUTE;
  assert.ok(!importOverdue(hub));
  clock.time += 2 * MINUTE;
  assert.ok(importOverdue(hub));
});

Deno.test("a forge that hangs delays no checkpoint and no shutdown, and the poll stays due", async () => {
  const { github, hub, clock, invoke } = await memoryInbox();
  await invoke("import_inbox", {});
  clock.time += 15 * MINUTE;
  let asked = false;
  github.intercept = ({ signal }) => {
    asked = true;
    return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  };
  const schedule = startInbox(hub, assert.fail);
  await eventually(() => asked);
  assert.ok((await invoke("upsert_progress", { title: "Meanwhile" })).created_thread);
  await schedule.stop();
  assert.equal(pollDueAt(hub), clock.time);
});

Deno.test("a bad cron pattern is logged with its variable", async () => {
  const { hub } = await memoryInbox({ env: { ADHD_HUB_FORGE_INBOX_CRON: "often" } });
  const logged: string[] = [];
  const schedule = startInbox(hub, (message) => logged.push(message));
  await eventually(() => logged.length);
  await schedule.stop();
  assert.match(logged.join(), /^Cannot use ADHD_HUB_FORGE_INBOX_CRON "often"/);
});
