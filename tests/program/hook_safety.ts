import assert from "node:assert/strict";
import { RUNTIME_FLAGS } from "../../scripts/runtime_flags.ts";
import { hookAt } from "../support/guard_hook.ts";
import { claudePayloads, cursorPayloads } from "../support/hook_payloads.ts";
import { BIN, Machine, ROOT } from "../support/program.ts";

const STATE = ".git/adhd-hub/continuity-guard.json";

async function start() {
  const machine = new Machine();
  const repo = await machine.repository();
  const [hook, agent] = [hookAt(machine, repo), claudePayloads(repo)];
  return { machine, repo, hook, agent, [Symbol.dispose]: () => machine[Symbol.dispose]() };
}

Deno.test("when the hook reads and parses stdin, net, write, run, env, sys and ffi are all denied", async () => {
  using it = await start();
  const all = "net write run env sys ffi";
  // The binary starts from the first, and the launcher from the second.
  for (const entry of ["main.js", "hook/hook.js"]) {
    const preload = `--preload=${ROOT}/tests/fixtures/permission_probe.js`;
    const { stdout, stderr } = await it.machine.exec(
      Deno.execPath(),
      ["run", "--quiet", ...RUNTIME_FLAGS, preload, `${ROOT}/dist/${entry}`, "guard", "hook", "."],
      { cwd: it.repo, stdin: JSON.stringify(it.agent.shell("rm a.ts").before) },
    );
    assert.equal(stderr, `start: ffi\nread: ${all}\nparse: ${all}\n`);
    assert.match(stdout, /"deny"/);
  }
  assert.equal((await it.hook.status()).phase, "required_unestablished");
});

Deno.test("broken input passes, and the failure can be seen without its text", async () => {
  using it = await start();
  const whole = JSON.stringify(it.agent.write("a.ts", "SECRET").before);
  const wrongTypes = { ...it.agent.write().before, tool_input: 7, session_id: {}, cwd: [] };
  const inputs = ["", "null", "[1]", "7", whole.slice(0, -9), new Uint8Array([0xff, 0xfe, 0]), "[".repeat(1e6)];
  for (const input of [...inputs, wrongTypes, it.agent.event("Unheard")]) {
    assert.equal(await it.hook.answer(input), "{}");
  }
  const { last_failure } = await it.hook.status();
  assert.equal(last_failure.reason, "Cannot read the hook's input: it is not an event in JSON.");
});

Deno.test("byte order marks, a huge write and deep nesting are still judged", async () => {
  using it = await start();
  const { before } = it.agent.write();
  for (
    const [index, input] of [
      `\ufeff${JSON.stringify(before)}`,
      `\ufeff\ufeff${JSON.stringify(before)}\r\n`,
      JSON.stringify(it.agent.write("big.txt", "é\n".repeat(3e6)).before),
      JSON.stringify(it.agent.shell(`cat > big.txt <<EOF\n${"line\n".repeat(2e6)}EOF`).before),
      JSON.stringify(it.agent.shell(`rm a.ts; ${"$(".repeat(1e4)}x${")".repeat(1e4)}`).before),
    ].entries()
  ) assert.ok((await it.hook.send(input.replace('"s1"', `"s${index}"`))).block, input.slice(0, 200));
});

Deno.test("input past the limit is drained, and passes", async () => {
  using it = await start();
  const child = it.machine.command(BIN, ["guard", "hook", it.repo]).spawn();
  // This fails with a broken pipe if the hook stops reading.
  await new Blob([JSON.stringify(cursorPayloads(it.repo).write("a", "x".repeat(70e6)).before)]).stream().pipeTo(
    child.stdin,
  );
  const { code, stdout } = await child.output();
  assert.deepEqual([code, new TextDecoder().decode(stdout)], [0, '{"permission":"allow"}\n']);
});

Deno.test("an unknown flag or adapter passes", async () => {
  using it = await start();
  for (const flags of [["--frob"], ["--adapter", "emacs"]]) {
    assert.equal(await hookAt(it.machine, it.repo, flags).answer(it.agent.write().before), "{}");
  }
  assert.match((await it.hook.status()).last_failure.reason, /unknown flag or adapter/);
});

Deno.test("a corrupt state file heals", async () => {
  using it = await start();
  await it.hook.run(it.agent.hub("upsert_progress"));
  for (const text of [Deno.readTextFileSync(`${it.repo}/${STATE}`).slice(0, 99), "[]", "\0".repeat(3e6)]) {
    Deno.writeTextFileSync(`${it.repo}/${STATE}`, text);
    assert.ok((await it.hook.run(it.agent.write())).block);
    assert.equal(JSON.parse(Deno.readTextFileSync(`${it.repo}/${STATE}`)).sessions.length, 1);
  }
});

Deno.test("with a read-only .git the hook passes, and the way out is left to a hook that can write", async () => {
  using it = await start();
  // Root ignores file modes unless it gives that up.
  const [program, ...prefix] = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override", BIN] : [BIN];
  const readOnly = async (args: string[], stdin = "") => {
    await it.machine.exec("chmod", ["-R", "a-w", `${it.repo}/.git`]);
    const result = await it.machine.exec(program!, [...prefix, "guard", ...args], { cwd: it.repo, stdin });
    await it.machine.exec("chmod", ["-R", "u+w", `${it.repo}/.git`]);
    return result;
  };
  assert.deepEqual(await readOnly(["hook"], JSON.stringify(it.agent.write().before)), {
    code: 0,
    stdout: "{}\n",
    stderr: "",
  });
  const wayOut = ["observe", ".", "--persistence-unavailable"];
  assert.match((await readOnly(wayOut)).stderr, /Cannot save the guard's state/);
  await it.hook.send(it.agent.shell(`adhd-hub guard ${wayOut.join(" ")}`).before);
  assert.equal((await readOnly(wayOut)).code, 0);
  assert.deepEqual(await it.hook.send(it.agent.write().before), {});
});

Deno.test("a lock that is held too long lets the hook pass", async () => {
  using it = await start();
  await it.hook.send(it.agent.stop());
  {
    using holder = Deno.openSync(`${it.repo}/${STATE}`);
    holder.lockSync(true);
    assert.equal(await it.hook.answer(it.agent.write().before), "{}");
  }
  assert.match((await it.hook.status()).last_failure.reason, /Cannot lock/);
});

Deno.test("the hook neither writes through a link nor reads a pipe", async () => {
  using it = await start();
  await it.machine.exec("mkfifo", ["pipe", "adhd-hub.toml", ".gitignore"], { cwd: it.repo });
  const cursor = cursorPayloads(it.repo);
  assert.ok((await it.hook.send(cursor.write("pipe").before)).block);
  assert.ok((await it.hook.send(cursor.shell("rm a; gh issue create -t [ADHD] -F pipe").before)).block);
  Deno.writeTextFileSync(`${it.machine.home}/mine`, "kept");
  Deno.removeSync(`${it.repo}/${STATE}`);
  Deno.symlinkSync(`${it.machine.home}/mine`, `${it.repo}/${STATE}`);
  assert.equal(await it.hook.answer(it.agent.write().before), "{}");
  assert.equal(Deno.readTextFileSync(`${it.machine.home}/mine`), "kept");
});
