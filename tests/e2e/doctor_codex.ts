import assert from "node:assert/strict";
import { codexFolder, trustHooks, trustProject } from "../support/agents/codex.ts";
import { runIsolated } from "../support/agents/isolated.ts";
import { BIN, Machine } from "../support/program.ts";

Deno.test("doctor asks the real Codex whether it trusts the folder and the hooks", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  await machine.json(["setup", "--continuity-guard", "--agents", "codex"], { cwd });
  const PATH = `${codexFolder()}:${machine.env.PATH}`;
  const doctor = async () => (await runIsolated(machine, { command: [BIN, "doctor"], cwd, env: { PATH } })).stdout;

  assert.match(await doctor(), /^fail +Codex +It does not trust this folder.*\n.*\/hooks/m);
  trustProject(machine, cwd);
  assert.match(await doctor(), /^fail +Codex +Its hooks are not yet trusted/m);
  await trustHooks(machine, cwd);
  assert.match(await doctor(), /^ok +Codex +Guarded/m);
});
