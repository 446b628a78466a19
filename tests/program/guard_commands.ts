import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { hookAt } from "../support/guard_hook.ts";
import { claudePayloads } from "../support/hook_payloads.ts";
import { Machine } from "../support/program.ts";
import { restartableHub } from "../support/restartable_hub.ts";

Deno.test("a person walks through the phases by hand, and status calls it unverified", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  assert.equal((await machine.json(["guard", "status"], { cwd })).phase, "not_required");
  assert.ok(!existsSync(`${cwd}/.git/adhd-hub`));
  for (
    const [command, phase, unverified] of [
      ["begin .", "required_unestablished", false],
      ["observe . --tool resolve_project", "active", true],
      ["observe . --tool pause_thread", "paused", true],
      ["checkpoint .", "active", true],
      ["finish .", "completed", true],
      ["reset .", "not_required", false],
      ["observe . --persistence-unavailable", "persistence_unavailable", false],
    ] as const
  ) {
    const status = await machine.json(["guard", ...command.split(" ")], { cwd });
    assert.deepEqual([status.phase, status.unverified], [phase, unverified], command);
  }
});

Deno.test("wrong usage and refusals name their cause", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  Deno.writeTextFileSync(`${cwd}/adhd-hub.toml`, '[continuity_guard]\nmode = "strict"\n');
  for (
    const [command, code, cause] of [
      ["observe --tool search_work", 2, /--tool with one of resolve_project/],
      ["explain", 2, /shell command/],
      ["status --session nobody", 1, /"nobody": there is none/],
      ["status ..", 1, /Cannot find a git repository/],
      ["checkpoint", 1, /strict mode/],
    ] as const
  ) {
    const result = await machine.run(["guard", ...command.split(" ")], { cwd });
    assert.equal(result.code, code, command);
    assert.match(result.stderr, cause);
  }
});

Deno.test("an agent's command falls on its own session, though another has acted since", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  const hook = hookAt(machine, cwd);
  const { before, after } = claudePayloads(cwd, "mine").shell("adhd-hub guard finish .");
  await hook.send(before);
  await hook.send(claudePayloads(cwd, "theirs").write().after);
  await machine.json(["guard", "finish", "."], { cwd });
  await hook.send(after);
  assert.equal((await hook.status("--session", "mine")).phase, "completed");
  assert.equal((await hook.status("--session", "the")).mutations_since_checkpoint, 1);
});

Deno.test("what save, pause and done really print is evidence, also when it is queued", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  const [hook, agent] = [hookAt(machine, cwd), claudePayloads(cwd)];
  await using hub = await restartableHub(machine);
  for (
    const [command, phase, queued] of [
      ["adhd-hub save --title 'Fix login' --goal 'It works'", "active", false],
      ["adhd-hub pause 'Run the login tests' --json", "paused", false],
      ["adhd-hub done", "completed", false],
      ["adhd-hub save --title 'Fix logout'", "active", true],
    ] as const
  ) {
    if (queued) await hub.stop();
    const { stdout } = await machine.exec("sh", ["-c", command], { cwd, env: hub.clientEnv });
    await hook.run(agent.shell(command, stdout));
    const status = await hook.status();
    assert.deepEqual([status.phase, status.queued], [phase, queued], command);
  }
});

Deno.test("explain gives the verdict, the rule and the files", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  for (
    const [args, expected] of [
      [["sed -i s/a/b/ src/a.ts"], "work (rule edit-in-place): src/a.ts\n"],
      [["--", "grep", "-r", "a > b", "."], "not work (rule no-rule)\n"],
      [["--file", "a.md", "--old", "teh", "--new", "the"], "a tiny edit (rule one-short-line): a.md\n"],
      [["--file", "../a.md"], "not work (rule outside-repository)\n"],
    ] as const
  ) assert.equal((await machine.run(["guard", "explain", ...args], { cwd })).stdout, expected);
});

Deno.test("when off, or with a broken adhd-hub.toml, the hook passes and status says why", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  const agent = claudePayloads(cwd);
  await hookAt(machine, cwd).send(agent.write().after);
  for (
    const [text, env, why] of [
      ['\ufeff# Ours\r\n[continuity_guard]\r\nmode = "off" # for now\r\n', {}, /settings turn the guard off/],
      ["[continuity_guard]\nenabled = false", {}, /settings turn the guard off/],
      ["[continuity_guard]\nmode = strict\n", {}, /adhd-hub\.toml, line 2/],
      ["", { ADHD_HUB_GUARD: "off" }, /ADHD_HUB_GUARD/],
    ] as const
  ) {
    Deno.writeTextFileSync(`${cwd}/adhd-hub.toml`, text);
    const hook = hookAt(machine, cwd, [], env);
    assert.deepEqual([await hook.run(agent.write()), await hook.send(agent.stop())], [{}, {}]);
    const { stdout } = await machine.run(["guard", "status"], { cwd, env });
    assert.match(stdout, /nothing is enforced/);
    assert.match(stdout, why);
  }
  assert.ok((await hookAt(machine, cwd).send(agent.stop())).block);
});
