// The workflows, shell scripts and systemd unit, each checked by its own linter.
import assert from "node:assert/strict";
import { launcherText } from "../../scripts/launcher.ts";
import { BIN, Machine, ROOT } from "../support/program.ts";
import { installedTool } from "../support/tools.ts";

const SHELLCHECK = installedTool("conda/bin/shellcheck");

async function assertSilent(machine: Machine, program: string, args: string[], stdin?: string) {
  const { code, stdout, stderr } = await machine.exec(program, args, { cwd: ROOT, stdin });
  assert.deepEqual([code, stdout + stderr], [0, ""]);
}

async function projectFiles(machine: Machine, pattern: string) {
  const names = await machine.git(ROOT, "ls-files", "--cached", "--others", "--exclude-standard", pattern);
  assert.ok(names, `No file matches ${pattern}`);
  return names.trim().split("\n");
}

Deno.test("actionlint passes the workflows", async () => {
  using machine = new Machine();
  const workflows = await projectFiles(machine, ".github/workflows/*");
  await assertSilent(machine, installedTool("conda/bin/actionlint"), ["-shellcheck", SHELLCHECK, ...workflows]);
});

Deno.test("shellcheck passes the scripts and the launcher", async () => {
  using machine = new Machine();
  await assertSilent(machine, SHELLCHECK, await projectFiles(machine, "*.sh"));
  await assertSilent(machine, SHELLCHECK, ["-"], launcherText("deno=$here/deno"));
});

Deno.test("systemd-analyze verifies the unit, and rates its exposure at 2 out of 10 or less", async () => {
  using machine = new Machine();
  // It also checks that the program is there.
  const unit = `${machine.home}/adhd-hub.service`;
  const text = Deno.readTextFileSync(`${ROOT}/scripts/adhd-hub.service`);
  Deno.writeTextFileSync(unit, text.replace("/usr/local/bin/adhd-hub", `"${BIN}"`));
  await assertSilent(machine, "systemd-analyze", ["verify", unit]);
  const { code, stdout } = await machine.exec("systemd-analyze", [
    "security",
    "--offline=true",
    "--threshold=20",
    unit,
  ]);
  assert.equal(code, 0, stdout);
});

Deno.test("Deno's version is written in .deno-version alone, and is the one that runs these tests", async () => {
  using machine = new Machine();
  const version = Deno.readTextFileSync(`${ROOT}/.deno-version`).trim();
  assert.equal(Deno.version.deno, version);
  const pin = `deno[^0-9]{0,12}${version}`;
  // A measured figure names the version that it was measured on.
  const found = await machine.exec("git", ["grep", "-ilE", pin, "--", ":!docs/performance.md"], { cwd: ROOT });
  assert.deepEqual([found.code, found.stdout], [1, ""]);
});
