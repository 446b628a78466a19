import assert from "node:assert/strict";
import { projectSite } from "../../lib/project/sites.ts";
import { installedHooks } from "../support/installed_hooks.ts";
import { Machine } from "../support/program.ts";
import { snapshot, writeTree } from "../support/tree.ts";

const GUARDED = ["setup", "--continuity-guard", "--agents", "all"];

function replace(path: string, from: string | RegExp, to: string) {
  Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(from, to));
}

Deno.test("audit passes an unenrolled project, and a fresh clone of a guarded one, whatever the state holds", async () => {
  using machine = new Machine(), runner = new Machine();
  const cwd = await machine.repository();
  assert.equal((await machine.json(["guard", "audit"], { cwd })).installed, false);
  await machine.json(GUARDED, { cwd });
  await machine.git(cwd, "add", ".");
  await machine.git(cwd, "commit", "-qm", "Set up");
  await runner.git(runner.home, "clone", "-q", cwd, "clone");
  writeTree(runner.home, { "clone/.git/adhd-hub/continuity-guard.json": "{" });
  const before = snapshot(runner.home);
  assert.equal((await runner.json(["guard", "audit", "clone"])).installed, true);
  await runner.json(["sync-project", "clone", "--check"]);
  assert.deepEqual(snapshot(runner.home), before);
});

const DRIFT: Record<string, (path: string) => void> = {
  ".claude/hooks/adhd-hub-guard.sh": (path) => Deno.chmodSync(path, 0o644),
  ".cursor/hooks/adhd-hub-guard.sh": (path) => replace(path, /\n/g, "\r\n"),
  ".claude/settings.json": (path) => replace(path, "Write|", ""),
  ".cursor/hooks.json": (path) => replace(path, '"stop"', '"beforeReadFile"'),
  ".codex/hooks.json": (path) => Deno.removeSync(path),
};

for (const [file, damage] of Object.entries(DRIFT)) {
  Deno.test(`audit and --check name a drifted ${file}, and sync-project repairs it`, async () => {
    using machine = new Machine();
    const cwd = await machine.repository();
    await machine.json(GUARDED, { cwd });
    damage(`${cwd}/${file}`);
    for (const args of [["guard", "audit"], ["sync-project", "--check"]]) {
      const { code, stdout } = await machine.run(args, { cwd });
      assert.ok(code === 1 && stdout.includes(file), stdout);
    }
    await machine.json(["sync-project"], { cwd });
    await machine.json(["guard", "audit"], { cwd });
  });
}

Deno.test("audit names the line of a broken setting, a broken hooks file and one that its agent skips", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  await machine.json(GUARDED, { cwd });
  replace(`${cwd}/adhd-hub.toml`, '"balanced"', '"firm"');
  replace(`${cwd}/.cursor/hooks.json`, "1,", "1");
  replace(`${cwd}/.claude/settings.json`, "{", "{\n// Mine");
  const { code, stdout } = await machine.run(["guard", "audit"], { cwd });
  assert.equal(code, 1);
  for (const line of [/adhd-hub.toml, line 3/, /hooks.json.*on line 3/, /Claude Code cannot read.*comment on line 2/]) {
    assert.match(stdout, line);
  }
});

Deno.test("on Windows, hooks name the program itself, and pass an audit elsewhere", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  for (const { path, patch, feature } of projectSite({ root: cwd }, true).parts) {
    const text = feature === "guard" && patch.add("");
    if (text) writeTree(cwd, { [path]: text });
  }
  const hooks = installedHooks(cwd);
  assert.equal(new Set(hooks.map(({ file }) => file)).size, 4);
  for (const { command } of hooks) assert.match(command, /^adhd-hub (guard hook|brief) --adapter \w+ \.$/);
  assert.equal((await machine.json(["guard", "audit"], { cwd })).installed, true);
});

Deno.test("guard uninstall leaves the project as it was before the guard", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  writeTree(cwd, { ".cursor/hooks.json": '{"version":1,"hooks":{"stop":[{"command":"./mine.sh"}]}}' });
  await machine.json(["setup", "--agents", "all"], { cwd });
  const before = snapshot(cwd);
  await machine.json(GUARDED, { cwd });
  await machine.json(["guard", "uninstall"], { cwd });
  await machine.json(["sync-project"], { cwd });
  assert.deepEqual(snapshot(cwd), before);
});
