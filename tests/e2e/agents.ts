// The main story on each real agent, in a fresh repository after `setup`.
import assert from "node:assert/strict";
import { claude } from "../support/agents/claude.ts";
import { codex } from "../support/agents/codex.ts";
import { gemini } from "../support/agents/gemini.ts";
import { runSession } from "../support/agents/session.ts";
import { CUE, exists, having, heldToItsThread, picksItUp } from "../support/agents/story.ts";
import { Machine } from "../support/program.ts";
import { restartableHub } from "../support/restartable_hub.ts";
import { writeTree } from "../support/tree.ts";

async function guardedProject(machine: Machine, files = {}) {
  const cwd = await machine.repository("my app");
  writeTree(cwd, files);
  await machine.json(["setup", "--continuity-guard", "--agents", "all"], { cwd });
  return cwd;
}

const timesIn = (text: string | undefined, part: string) => text!.split(part).length - 1;

for (const agent of [claude, codex, gemini]) {
  Deno.test(`${agent.name} is held to its thread with no server, and the next session picks it up`, async () => {
    using machine = new Machine();
    const cwd = await guardedProject(machine, { "CLAUDE.md": "Be brief.\n" });
    const { heard, notices } = await heldToItsThread(agent, machine, { cwd });
    assert.deepEqual(notices, []);
    assert.equal(timesIn(heard[0], "A thread is one finishable outcome"), 1);
    await picksItUp(agent, machine, { cwd });
  });

  Deno.test(`${agent.name} saves to the Hub that ADHD_HUB_URL names`, async () => {
    using machine = new Machine(), host = new Machine();
    await using hub = await host.serve();
    const script = { cwd: await guardedProject(machine), env: hub.clientEnv, ports: [hub.port] };
    const { thread_id } = await heldToItsThread(agent, machine, script);
    assert.equal((await hub.call("get_thread", { thread_id })).thread.resume_step, CUE);
    assert.doesNotMatch((await machine.run(["list"])).stdout, /login/);
    await picksItUp(agent, machine, script);
  });

  Deno.test(`${agent.name} is guarded in a subfolder and in a worktree by a private setup, but not elsewhere`, async () => {
    using machine = new Machine();
    const [root, other] = [await machine.repository("work"), await machine.repository("other")];
    await machine.json(["setup", "--private", "--agents", agent.name], { cwd: root });
    assert.equal(await machine.git(root, "status", "--porcelain", "--ignored"), "");
    writeTree(root, { "src/sub folder/": "" });
    await heldToItsThread(agent, machine, { cwd: `${root}/src/sub folder` });
    await machine.git(root, "worktree", "add", "-q", "../linked");
    await picksItUp(agent, machine, { cwd: `${machine.home}/linked` });

    const steps = [agent.write(`${other}/free.ts`, "export {};"), { say: "Done." }];
    const { heard } = await runSession(agent, machine, { cwd: other, steps });
    assert.ok(exists(`${other}/free.ts`) && !exists(`${other}/.git/adhd-hub`));
    assert.doesNotMatch(heard.join("\n"), RegExp(CUE));
  });
}

for (const agent of [claude, codex]) {
  Deno.test(`${agent.name} is guarded when launched in a subfolder of a shared setup`, async () => {
    using machine = new Machine();
    const root = await guardedProject(machine, { "src/sub folder/": "" });
    await heldToItsThread(agent, machine, { cwd: `${root}/src/sub folder` });
    const { heard } = await runSession(agent, machine, { cwd: root, steps: [{ say: "Hello." }] });
    assert.equal(timesIn(heard[0], CUE), 1);
  });
}

Deno.test("claude is guarded in a worktree of a committed setup, and after it changes folder", async () => {
  using machine = new Machine();
  const root = await guardedProject(machine, { "src/a.ts": "" });
  await machine.git(root, "add", ".");
  await machine.git(root, "commit", "-qm", "Set up");
  await machine.git(root, "worktree", "add", "-q", "../linked");
  const cwd = `${machine.home}/linked`;
  await heldToItsThread(claude, machine, { cwd });
  const steps = [claude.shell("cd src"), claude.shell("rm a.ts"), having(/upsert_progress/, { say: "I may not." })];
  await runSession(claude, machine, { cwd, steps });
  assert.ok(exists(`${cwd}/src/a.ts`));
});

Deno.test("claude, killed after unsaved edits, has a successor that is told the cue and the files at once", async () => {
  using machine = new Machine();
  const cwd = await guardedProject(machine);
  await runSession(claude, machine, {
    cwd,
    steps: [
      claude.hub("upsert_progress", { title: "Fix login redirect", resume_step: CUE }),
      claude.write(`${cwd}/src/redirect.ts`, "export {};"),
      claude.shell("echo 'export {};' > session_store.ts"),
      "kill",
    ],
  });
  const { heard } = await runSession(claude, machine, { cwd, steps: [{ say: "I know where we were." }] });
  // Claude Code lists changed files by itself, so only the hook's own text counts.
  const brief = /SessionStart.* hook [^]*?(?=<\/system-reminder>|\n# |$)/.exec(heard[0]!)?.[0] ?? "";
  for (const part of [CUE, "src/redirect.ts", "session_store.ts"]) assert.ok(brief.includes(part), `${part}: ${brief}`);
});

Deno.test("claude's summariser is told of unsaved work, and the model is briefed again after compaction", async () => {
  using machine = new Machine();
  const cwd = await guardedProject(machine, { "adhd-hub.toml": "[continuity_guard]\nmax_stop_retries = 0\n" });
  await runSession(claude, machine, {
    cwd,
    followUps: ["/compact", "Where were we?"],
    steps: [
      claude.hub("upsert_progress", { title: "Fix login redirect", resume_step: CUE }),
      claude.write(`${cwd}/redirect.ts`, "export {};"),
      { say: "Done." },
      having(/1 change not saved/, { say: "<summary>Some work.</summary>" }),
      having(RegExp(`SessionStart.* hook [^]*${CUE}`), { say: "There." }),
    ],
  });
});

Deno.test("claude can work and stop with the Hub down, the user is warned, and the save arrives later", async () => {
  using machine = new Machine(), host = new Machine();
  await using hub = await restartableHub(host);
  await hub.stop();
  const [cwd, env] = [await guardedProject(machine), hub.clientEnv];
  const { heard, notices, thread_id } = await heldToItsThread(claude, machine, { cwd, env });
  assert.match(heard[2]!, /"queued":\s*true/);
  assert.equal(notices.filter((notice) => /Hub/.test(notice)).length, 1, notices.join("\n"));

  await hub.restart();
  await machine.json(["now"], { cwd, env });
  assert.equal((await hub.call("get_thread", { thread_id })).thread.resume_step, CUE);
});

for (const agent of [claude, codex, gemini]) {
  Deno.test(`${agent.name} can take the way out that a denial names, when there is no Hub and no forge`, async () => {
    using machine = new Machine();
    const cwd = await guardedProject(machine);
    const write = agent.write(`${cwd}/login.ts`, "export {};");
    let wayOut = "";
    const { heard } = await runSession(agent, machine, {
      cwd,
      env: { CODEX_INTERNAL_ORIGINATOR_OVERRIDE: "codex_web_agent" },
      steps: [
        write,
        (denial) => {
          wayOut = /adhd-hub guard observe [^`\n]*unavailable/.exec(denial)![0];
          return agent.hub("upsert_progress", { title: "Fix login redirect" });
        },
        having(/hub_unavailable/, () => agent.shell(wayOut)),
        write,
        { say: "Continuity was not saved." },
      ],
    });
    assert.doesNotMatch(heard[3]!, /exit.code\W+[1-9]/i);
    assert.ok(exists(`${cwd}/login.ts`));
    assert.equal((await machine.json(["guard", "status"], { cwd })).phase, "persistence_unavailable");
  });
}

Deno.test("claude is not held up for a teammate who lacks the program", async () => {
  using machine = new Machine();
  const cwd = await guardedProject(machine);
  const steps = [claude.write(`${cwd}/a.ts`, "export {};"), { say: "Done." }];
  const { notices } = await runSession(claude, machine, { cwd, steps, env: { PATH: "/usr/bin:/bin" } });
  assert.ok(exists(`${cwd}/a.ts`));
  assert.deepEqual(notices, []);
});
