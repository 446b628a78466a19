import assert from "node:assert/strict";
import { MINUTE } from "../lib/base/time.ts";
import { MAX_STATE_SIZE } from "../lib/guard/state.ts";
import { claudePayloads } from "../tests/support/hook_payloads.ts";
import { APP, MemoryGuard } from "../tests/support/memory_guard.ts";

const agent = claudePayloads(APP);
const subagent = claudePayloads(APP, "s1", { agent_id: "a1" });
const other = claudePayloads(APP, "s2");
const WAY_OUT = "adhd-hub guard observe . --persistence-unavailable";

Deno.test("the gate opens after 3 rounds of denials, with one warning, and Stop still asks", async () => {
  const guard = new MemoryGuard();
  for (let round = 0; round < 3; round++) {
    guard.now += 2000;
    for (let call = 0; call < 4; call++) assert.ok((await guard.send(agent.write().before)).block);
  }
  assert.deepEqual(Object.keys(await guard.run(agent.write())), ["warn"]);
  assert.deepEqual(await guard.run(agent.write()), {});
  assert.ok((await guard.run(subagent.write())).block);
  assert.ok((await guard.send(agent.stop())).block);
});

Deno.test("the gate opens after 20 denials in one round", async () => {
  const guard = new MemoryGuard();
  for (let call = 1; call <= 21; call++) assert.equal("block" in await guard.send(agent.write().before), call <= 20);
});

Deno.test("the way out works even where its command fails, and warns once", async () => {
  const guard = new MemoryGuard({ mode: "strict" });
  assert.deepEqual(Object.keys(await guard.run(agent.shell(WAY_OUT, "", "Exit code 127"))), ["warn"]);
  assert.deepEqual([await guard.run(agent.write()), await guard.send(agent.stop())], [{}, {}]);
  assert.ok((await guard.run(other.write())).block);
});

Deno.test("a subagent's edits count toward its parent's Stop, and it cannot wipe the record", async () => {
  const guard = new MemoryGuard();
  await guard.run(subagent.shell(WAY_OUT));
  assert.deepEqual(await guard.run(subagent.write()), {});
  assert.ok((await guard.run(agent.write())).block);
  await guard.run(subagent.shell("adhd-hub guard reset ."));
  await guard.run(agent.hub("upsert_progress"));
  await guard.run(subagent.write());
  await guard.run(subagent.hub("mark_done", { thread_id: "theirs" }));
  assert.deepEqual(guard.unsaved(), ["src/a.ts"]);
  await guard.run(subagent.hub("pause_thread"));
  assert.match((await guard.send(agent.stop())).block!, /pause_thread with thread_id "t1"/);
});

Deno.test("evidence never carries over to another session", async () => {
  const guard = new MemoryGuard();
  await guard.run(agent.hub("upsert_progress"));
  await guard.run(agent.write());
  assert.ok((await guard.run(other.write())).block);
  await guard.run(other.hub("pause_thread"));
  assert.deepEqual([guard.phase("s1"), guard.unsaved("s1")], ["active", ["src/a.ts"]]);
});

Deno.test("a stale session starts afresh, and keeps its unsaved files", async () => {
  const guard = new MemoryGuard();
  await guard.run(agent.hub("upsert_progress"));
  await guard.run(agent.write());
  await guard.run(other.hub("pause_thread"));
  guard.now += 48 * 60 * MINUTE;
  await guard.run(claudePayloads(APP, "s3").shell("ls"));
  assert.deepEqual(await guard.send(agent.stop()), {});
  assert.ok((await guard.run(agent.write("b.ts"))).block);
  assert.deepEqual([guard.unsaved("s1"), guard.session("s2")], [["src/a.ts"], undefined]);
});

Deno.test("an event that both a project and a user hook deliver is handled once", async () => {
  const guard = new MemoryGuard();
  const twice = async (payload: object) =>
    [await guard.send(payload), await guard.send(payload, "claude+")].map(Object.keys).join("|");
  assert.equal(await twice(agent.write().before), "block|");
  await twice(agent.hub("upsert_progress").after);
  await twice(agent.write().after);
  assert.equal(guard.session().mutations, 1);
  for (const expected of ["block|", "block|", "warn|"]) assert.equal(await twice(agent.stop()), expected);
});

Deno.test("the state stays within its size, and gives up unreported files last", async () => {
  const guard = new MemoryGuard({ mode: "gentle" });
  await guard.run(agent.write("dropped.ts"));
  for (let file = 0; file < 150; file++) await guard.run(other.write(`${"long/".repeat(50)}${file}.ts`));
  for (let session = 0; session < 250; session++) {
    await guard.send(claudePayloads(APP, `idle-${session}`).stop());
    assert.ok(guard.stored.length <= MAX_STATE_SIZE);
  }
  assert.equal(guard.session("idle-0"), undefined);
  assert.deepEqual([guard.unsaved("s1"), guard.unsaved("s2").length, guard.session("s2").unsaved[0]!.more], [
    ["dropped.ts"],
    100,
    50,
  ]);
});

Deno.test("a damaged session heals, and the others are kept", async () => {
  for (const damage of [/"mutations":\d+/, /"gates":\[\]/, /"said".*/]) {
    const guard = new MemoryGuard();
    await guard.run(agent.hub("upsert_progress"));
    await guard.run(other.hub("upsert_progress"));
    guard.stored = guard.stored.replace(damage, '"mutations":"x","gates":[null]');
    assert.ok((await guard.run(agent.write())).block);
    assert.equal(JSON.parse(guard.stored).sessions.length, 2);
    assert.equal(guard.phase("s2"), "active");
  }
});

Deno.test("the tail of an older, longer state is not read", async () => {
  const guard = new MemoryGuard();
  await guard.run(agent.hub("upsert_progress"));
  const older = guard.stored;
  await guard.run(agent.hub("pause_thread"));
  guard.stored += older;
  assert.equal(guard.phase("s1"), "paused");
});

Deno.test("the state holds no command, content or absolute path", async () => {
  const guard = new MemoryGuard({ mode: "gentle" });
  await guard.run(agent.write("a.ts", "SECRET"));
  await guard.run(agent.shell("sed -i s/SECRET/x/ b.ts && git commit -m SECRET", "SECRET"));
  await guard.run(agent.hub("session_digest", { title: "SECRET" }));
  assert.doesNotMatch(guard.stored, /SECRET|\/home/);
});
