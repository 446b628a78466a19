import assert from "node:assert/strict";
import type { Finding } from "../../lib/project/doctor/finding.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { Machine, type RunOptions } from "../support/program.ts";
import { restartableHub } from "../support/restartable_hub.ts";
import { snapshot, writeTree } from "../support/tree.ts";

/** Runs doctor, and gives each finding as one line. */
async function doctor(machine: Machine, cwd: string, env?: RunOptions["env"]) {
  const { code, stdout } = await machine.run(["doctor", "--project", cwd, "--json"], { env });
  const { findings }: { findings: Finding[] } = JSON.parse(stdout);
  assert.equal(code, findings.some(({ status }) => status === "fail") ? 1 : 0);
  return findings.map(({ status, subject, detail, fix = "" }) => `${status} ${subject}: ${detail} ${fix}`).join("\n");
}

async function guarded(machine: Machine, ...args: string[]) {
  const cwd = await machine.repository("my app");
  await machine.json(["setup", "--continuity-guard", "--agents", "claude,cursor,gemini", ...args], { cwd });
  return cwd;
}

Deno.test("a project that is not set up, or not guarded, is no fault", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  assert.match(
    await doctor(machine, cwd),
    /^ok Program: .* \d\d tools.*\nok Hub: .*\ninfo Inbox: .*\ninfo Project: .*not enabled[^\n]*$/,
  );
  await machine.json(["setup"], { cwd });
  assert.match(await doctor(machine, cwd), /^info Guard: .*not enabled[^]*^ok Claude Code: Advisory/m);
});

for (const args of [[], ["--private"]]) {
  Deno.test(`it says what is enforced after ${["setup", ...args].join(" ")}, and leaves no trace`, async () => {
    using machine = new Machine();
    const cwd = await guarded(machine, ...args);
    const before = snapshot(cwd);
    const report = await doctor(machine, cwd);
    for (const agent of ["Claude Code", "Cursor", "Gemini CLI"]) {
      assert.match(report, RegExp(`^ok ${agent}: Guarded \\(balanced\\)`, "m"));
    }
    assert.equal(/^info Gemini CLI: Launched in a subfolder/m.test(report), !args.length);
    assert.doesNotMatch(report, /^(?:warn|fail)/m);
    assert.deepEqual(snapshot(cwd), before);
    assert.match(await doctor(machine, cwd, { ADHD_HUB_GUARD: "off" }), /^info Cursor: .*nothing is enforced/m);
  });
}

Deno.test("a program that is off PATH, or is something else, is found out by running the hooks", async () => {
  using machine = new Machine();
  const cwd = await guarded(machine);
  const env = { PATH: `${machine.home}/bin:/usr/bin:/bin` };
  assert.match(await doctor(machine, cwd, env), /^fail Program: .*not on PATH.*\nexport PATH=/);
  writeTree(machine.home, { "bin/": "" });
  Deno.writeTextFileSync(`${machine.home}/bin/adhd-hub`, "#!/bin/sh\necho {}\n", { mode: 0o755 });
  const report = await doctor(machine, cwd, env);
  assert.match(report, /^fail Program: .*fails an MCP handshake/);
  assert.match(report, /^fail Claude Code: Its PreToolUse hook let an edit through/m);
});

Deno.test("a changed hook is reported and never run", async () => {
  using machine = new Machine();
  const cwd = await guarded(machine);
  writeTree(cwd, { ".cursor/hooks/adhd-hub-guard.sh": "#!/bin/sh\ntouch ~/ran\n" });
  assert.match(await doctor(machine, cwd), /^fail Cursor: .*guard\.sh differs.*sync-project/m);
  assert.throws(() => Deno.statSync(`${machine.home}/ran`));
});

Deno.test("settings that quietly stop the guard are named", async () => {
  using machine = new Machine();
  const cwd = await guarded(machine);
  Deno.removeSync(`${cwd}/.claude/settings.local.json`);
  assert.match(await doctor(machine, cwd), /^warn Claude Code: Launched in a subfolder.*sync-project/m);
  writeTree(machine.home, { ".claude/settings.json": '{"disableAllHooks": true}' });
  assert.match(await doctor(machine, cwd), /^fail Claude Code: disableAllHooks in /m);
  writeTree(cwd, {
    ".mcp.json": `// Mine\n${Deno.readTextFileSync(`${cwd}/.mcp.json`)}`,
    "adhd-hub.toml": '[continuity_guard]\nmode = "firm"\n',
  });
  const report = await doctor(machine, cwd);
  assert.match(report, /^fail Claude Code: .*\.mcp\.json until you remove the comment on line 1/m);
  assert.match(report, /^fail Guard: .*line 2/m);
});

Deno.test("a refused token, a Hub that is down and saves that wait each come with their fix", async () => {
  using machine = new Machine(), host = new Machine();
  const cwd = await machine.repository();
  await using hub = await restartableHub(host);
  assert.match(await doctor(machine, cwd, hub.clientEnv), /^ok Hub: .*accepts the owner token/m);
  const wrong = { ...hub.clientEnv, ADHD_HUB_AUTH_TOKEN: "not-the-token-0123456789" };
  assert.match(await doctor(machine, cwd, wrong), /^fail Hub: .*refused the token.*token create/m);
  await hub.stop();
  await machine.json(["add", "Fix login redirect"], { cwd, env: hub.clientEnv });
  assert.match(await doctor(machine, cwd, hub.clientEnv), /^fail Hub: .*adhd-hub serve.*\nwarn Outbox: 1 save /m);
});

Deno.test("env-check names the kind of place and its signals", async () => {
  using machine = new Machine();
  assert.match((await machine.run(["env-check"], { env: { CURSOR_AGENT: "1" } })).stdout, /^LOCAL_WORKSPACE\n/);
  const { stdout } = await machine.run(["env-check"], { env: { CLAUDE_CODE_REMOTE: "true" } });
  assert.equal(stdout, "CLOUD_AGENT\nSignals: CLAUDE_CODE_REMOTE\n");
});

Deno.test("an inbox that is overdue, or whose last import failed, is reported", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  await using forge = serveOnLoopback(() => new Response("{}", { status: 401 }));
  const settings = {
    PROVIDER: "gitea",
    BASE_URL: forge.url,
    TOKEN: "expired",
    OWNER: "alice",
    REPO: "app",
    BOARD_ENABLED: "true",
    BOARD_INBOX_ENABLED: "true",
    BOARD_INBOX_AUTHORS: "alice",
  };
  const env = Object.fromEntries(Object.entries(settings).map(([name, value]) => [`ADHD_HUB_FORGE_${name}`, value]));
  assert.match(await doctor(machine, cwd, env), /^warn Inbox: An import is overdue.*inbox import/m);
  await machine.run(["inbox", "import"], { env });
  assert.match(await doctor(machine, cwd, env), /^fail Inbox: alice\/app: /m);
});
