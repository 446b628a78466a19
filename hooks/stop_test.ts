import assert from "node:assert/strict";
import { MINUTE } from "../lib/base/time.ts";
import { claudePayloads } from "../tests/support/hook_payloads.ts";
import { APP, MemoryGuard } from "../tests/support/memory_guard.ts";

const agent = claudePayloads(APP);

async function atWork() {
  const guard = new MemoryGuard();
  await guard.run(agent.hub("upsert_progress"));
  await guard.run(agent.write());
  return guard;
}

Deno.test("Stop passes when nothing changed, or while a subagent runs", async () => {
  const idle = new MemoryGuard();
  await idle.run(agent.write());
  assert.deepEqual(await idle.send(agent.stop()), {});
  const guard = await atWork();
  assert.deepEqual(await guard.send(agent.stop({ background_tasks: [{ type: "subagent", status: "running" }] })), {});
  assert.ok((await guard.send(agent.stop({ background_tasks: [{ type: "shell", status: "running" }] }))).block);
});

Deno.test("Stop asks for a pause after a mere checkpoint, and for mark_done once that was ready", async () => {
  const guard = await atWork();
  await guard.run(agent.hub("upsert_progress", { completion: { ready: false } }));
  assert.match((await guard.send(agent.stop())).block!, /pause_thread with thread_id "t1"/);
  await guard.run(agent.hub("upsert_progress", { completion: { ready: true } }));
  assert.match((await guard.send(agent.stop())).block!, /mark_done with thread_id "t1"/);
  await guard.run(agent.hub("mark_done"));
  assert.deepEqual(await guard.send(agent.stop()), {});
});

Deno.test("new work after a pause is active again, with a grace of 20 minutes and 4 changes", async () => {
  for (const [changes, minutes, asked] of [[4, 19, false], [5, 0, true], [1, 20, true]] as const) {
    const guard = await atWork();
    await guard.run(agent.hub("pause_thread"));
    for (let change = 0; change < changes; change++) await guard.run(agent.write("b.ts"));
    guard.now += minutes * MINUTE;
    assert.equal("block" in await guard.send(agent.stop()), asked);
    assert.deepEqual([guard.session().standing, guard.unsaved()], ["active", ["b.ts"]]);
  }
});

Deno.test("follow-ups renew only when work follows a Stop that passed", async () => {
  const guard = await atWork();
  const answers = [];
  for (let turn = 0; turn < 6; turn++) {
    answers.push(Object.keys(await guard.send(agent.stop())).join());
    await guard.run(agent.write());
  }
  assert.deepEqual(answers, ["block", "block", "warn", "block", "block", "warn"]);
});

Deno.test("compaction gets a plain reminder only with unsaved work", async () => {
  const guard = await atWork();
  assert.match(await guard.answer(agent.event("PreCompact")), /^adhd-hub guard: 1 change not saved/);
  await guard.run(agent.hub("upsert_progress"));
  assert.equal(await guard.answer(agent.event("PreCompact")), "");
});

Deno.test("it does not nag: 20 turns in half an hour cost at most 8 Hub calls and 5 follow-ups", async () => {
  const scripts = ["12012010210120102100", "22222222222200000000", "00101101101101101101", "20202022020220202022"];
  for (const script of scripts) {
    assert.equal(script.replaceAll("0", "").length, 12);
    const guard = new MemoryGuard();
    let [hubCalls, followUps] = [0, 0];
    const obey = async (text?: string) => {
      if (text) hubCalls++;
      if (text) await guard.run(agent.hub(/Call (\w+)/.exec(text)![1]!));
      return Boolean(text);
    };
    for (const [turn, edits] of [...script].entries()) {
      const start = guard.now;
      await guard.run(agent.shell("npm test"));
      for (let edit = 0; edit < Number(edits);) {
        const { block, remind } = await guard.run(agent.write(`${turn}-${edit}.ts`));
        await obey(block ?? remind);
        if (!block) edit++;
      }
      while (await obey((await guard.send(agent.stop())).block)) followUps++;
      guard.now = start + 1.5 * MINUTE;
    }
    assert.ok(
      hubCalls <= 8 && followUps >= 2 && followUps <= 5,
      `${script}: ${hubCalls} calls, ${followUps} follow-ups`,
    );
  }
});

Deno.test("in the grace, a change that names no file stays on record, and a commit does not", async () => {
  const guard = await atWork();
  await guard.run(agent.hub("pause_thread"));
  await guard.run(agent.shell("cd src && git commit -am x && git push"));
  assert.deepEqual(guard.session().unsaved, []);
  await guard.run(agent.shell("npm i x"));
  assert.deepEqual(await guard.send(agent.stop()), {});
  assert.deepEqual(guard.session().unsaved.map(({ branch, files }) => [branch, files]), [["main", []]]);
});

Deno.test("closing an old thread in passing saves nothing of the work in hand", async () => {
  const guard = await atWork();
  await guard.run(agent.hub("dismiss_thread", { thread_id: "old" }));
  assert.deepEqual(guard.unsaved(), ["src/a.ts"]);
  assert.match((await guard.send(agent.stop())).block!, /pause_thread with thread_id "t1"/);
  await guard.run(agent.hub("upsert_thread", { thread_id: "idea" }));
  await guard.run(agent.hub("mark_done"));
  assert.equal(guard.phase(), "completed");
});
