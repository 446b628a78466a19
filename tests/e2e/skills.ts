import assert from "node:assert/strict";
import { runIsolated } from "../support/agents/isolated.ts";
import { Machine, ROOT } from "../support/program.ts";
import { installedTool } from "../support/tools.ts";

Deno.test("`skills add` accepts the skills folder, and installs what --project-skills does", async () => {
  using machine = new Machine();
  const [cwd, twin] = [await machine.repository("a"), await machine.repository("b")];
  // It needs a newer Node than the agents do, so Deno runs it.
  const skills = [Deno.execPath(), "run", "-A", installedTool("npm/node_modules/skills/bin/cli.mjs")];
  const { code, stdout, stderr } = await runIsolated(machine, {
    command: [...skills, "add", `${ROOT}/skills`, "--yes", "--agent", "claude-code", "cursor", "codex", "gemini-cli"],
    cwd,
    env: { DISABLE_TELEMETRY: "1" },
    onStart: (peer) => peer.endInput(),
  });
  assert.equal(code, 0, stdout + stderr);
  await machine.json(["setup", twin, "--project-skills"]);
  for (const folder of [".agents", ".claude"]) {
    const read = (root: string) => Deno.readTextFileSync(`${root}/${folder}/skills/adhd-hub-session/SKILL.md`);
    assert.equal(read(cwd), read(twin));
  }
});
