import assert from "node:assert/strict";
import { Machine } from "../support/program.ts";
import { snapshot, writeTree } from "../support/tree.ts";

const SETTINGS = {
  ".claude.json": '{\n  "numStartups": 3,\n  "mcpServers": {}\n}',
  ".codex/config.toml": 'model = "m"\n',
  "dotfiles/claude.json": '{ "theme": "dark" }\n',
  ".claude/": "",
  ".gemini/": "",
};

Deno.test("a private setup leaves the work tree alone, and the last uninstall restores the user's settings", async () => {
  using machine = new Machine();
  const [first, second] = [await machine.repository("a"), await machine.repository("b")];
  writeTree(machine.home, SETTINGS);
  Deno.symlinkSync("../dotfiles/claude.json", `${machine.home}/.claude/settings.json`);
  const home = () => snapshot(machine.home, ["data"]);
  const before = home();

  await machine.json(["setup", "--private"], { cwd: first });
  await machine.json(["setup", "--private"], { cwd: second });
  const wired = home();
  assert.match(wired["dotfiles/claude.json"]!, /guard hook --adapter claude --private/);
  assert.equal((await machine.json(["sync-project"], { cwd: first })).private, true);
  assert.deepEqual(home(), wired);
  assert.equal(await machine.git(first, "status", "--porcelain", "--ignored"), "");

  await machine.json(["setup", "--uninstall"], { cwd: first });
  assert.equal(home()[".codex/hooks.json"], wired[".codex/hooks.json"]);
  await machine.json(["setup", "--uninstall"], { cwd: second });
  assert.deepEqual(home(), before);
});

Deno.test("--uninstall --all undoes every project on the machine, and leaves the data", async () => {
  using machine = new Machine();
  const [shared, own, gone] = [await machine.repository("a"), await machine.repository("b"), `${machine.home}/c`];
  writeTree(machine.home, { ...SETTINGS, "data/hub.db": "threads" });
  const before = snapshot(machine.home, ["data/installed"]);
  await machine.json(["setup", shared, "--continuity-guard"]);
  await machine.json(["setup", own, "--private"]);
  await machine.json(["setup", await machine.repository("c")]);
  Deno.removeSync(gone, { recursive: true });

  await machine.json(["setup", "--uninstall", "--all"]);
  assert.deepEqual(snapshot(machine.home, ["data/installed"]), before);
  assert.deepEqual(snapshot(`${machine.dataDir}/installed`), {});
});
