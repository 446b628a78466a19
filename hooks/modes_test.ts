import assert from "node:assert/strict";
import { claudePayloads } from "../tests/support/hook_payloads.ts";
import { APP, MemoryGuard } from "../tests/support/memory_guard.ts";

const agent = claudePayloads(APP);

async function writeTimes(guard: MemoryGuard, count: number) {
  const answers = [];
  for (let index = 0; index < count; index++) answers.push(await guard.run(agent.write(`f${index}.ts`)));
  return answers.map((answer) => Object.keys(answer).join());
}

async function stopTimes(guard: MemoryGuard, count: number) {
  const answers = [];
  while (answers.length < count) answers.push(Object.keys(await guard.send(agent.stop())).join());
  return answers;
}

Deno.test("gentle: one reminder before continuity, one when a checkpoint is due, one follow-up", async () => {
  const guard = new MemoryGuard({ mode: "gentle" });
  assert.deepEqual(await writeTimes(guard, 2), ["remind", ""]);
  await guard.run(agent.hub("upsert_progress"));
  assert.deepEqual(await writeTimes(guard, 6), ["", "", "", "", "remind", ""]);
  assert.deepEqual(await stopTimes(guard, 3), ["block", "warn", ""]);
});

Deno.test("balanced: denied before continuity, reminded when a checkpoint is due, two follow-ups", async () => {
  const guard = new MemoryGuard();
  const { block } = await guard.run(agent.write());
  assert.match(block!, /no Hub thread.*\nCall upsert_progress.*\n.*\[ADHD\].*\n.*observe \. --persistence-unavailable/);
  assert.equal(guard.phase(), "required_unestablished");
  assert.equal(guard.session().mutations, 0);
  await guard.run(agent.hub("session_digest"));
  assert.deepEqual(await writeTimes(guard, 6), ["", "", "", "", "remind", ""]);
  assert.equal(guard.phase(), "checkpoint_due");
  assert.deepEqual(await stopTimes(guard, 4), ["block", "block", "warn", ""]);
});

Deno.test("strict: denied when a checkpoint is due, no grace, and no one's word is taken", async () => {
  const guard = new MemoryGuard({ mode: "strict" });
  await guard.run(agent.shell("adhd-hub guard observe . --tool resolve_project"));
  assert.deepEqual(await writeTimes(guard, 1), ["block"]);
  await guard.run(agent.hub("resolve_project"));
  assert.deepEqual(await writeTimes(guard, 6), ["", "", "", "", "remind", "block"]);
  await guard.run(agent.shell("adhd-hub guard checkpoint . && adhd-hub guard finish ."));
  assert.equal(guard.phase(), "checkpoint_due");
  await guard.run(agent.hub("pause_thread"));
  assert.deepEqual(await writeTimes(guard, 1), [""]);
  assert.deepEqual(await stopTimes(guard, 3), ["block", "block", "warn"]);
});

Deno.test("tiny edits become work at the second file or the fifth edit", async () => {
  const typo = (path: string) => agent.edit(path, "teh", "the");
  const twoFiles = new MemoryGuard();
  assert.deepEqual(await twoFiles.run(typo("a.md")), {});
  assert.deepEqual(await twoFiles.send(agent.stop()), {});
  assert.ok((await twoFiles.run(typo("b.md"))).block);
  await twoFiles.run(agent.hub("session_digest"));
  await twoFiles.run(typo("b.md"));
  assert.deepEqual(twoFiles.unsaved(), ["a.md", "b.md"]);

  const oneFile = new MemoryGuard();
  for (let edit = 1; edit <= 5; edit++) assert.equal("block" in await oneFile.run(typo("a.md")), edit === 5);
});

Deno.test("guard begin makes continuity required, even for a tiny edit", async () => {
  const guard = new MemoryGuard();
  assert.deepEqual(await guard.run(agent.shell("adhd-hub guard begin .")), {});
  assert.equal(guard.phase(), "required_unestablished");
  assert.ok((await guard.run(agent.edit("a.md", "teh", "the"))).block);
});

Deno.test("work is counted after it succeeds, once", async () => {
  const guard = new MemoryGuard();
  await guard.run(agent.hub("resolve_project"));
  await guard.send(agent.write("refused.ts").before);
  await guard.run(agent.shell("rm missing.ts", "", "Exit code 1"));
  const call = agent.write();
  await guard.run(call);
  await guard.send(call.after);
  assert.deepEqual([guard.session().mutations, guard.unsaved()], [1, ["src/a.ts"]]);
});

Deno.test("an edit counts when the file changed, though a later command in the call failed", async () => {
  const guard = new MemoryGuard();
  await guard.run(agent.hub("resolve_project"));
  const call = agent.shell("echo x > a.ts && npm test", "", "Exit code 1");
  await guard.send(call.before);
  guard.files["a.ts"] = "x\n";
  await guard.send(call.after);
  assert.deepEqual(guard.unsaved(), ["a.ts"]);
});

Deno.test("a command's own cd is not applied twice", async () => {
  const guard = new MemoryGuard();
  await guard.run(agent.hub("resolve_project"));
  const { before, after } = agent.shell("cd src && rm a.ts");
  await guard.run({ before, after: { ...after, cwd: `${APP}/src` } });
  assert.deepEqual(guard.unsaved(), ["src/a.ts"]);
});
