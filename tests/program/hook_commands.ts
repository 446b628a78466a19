// Runs the hook commands that setup writes, as agents do, when the program behind them is missing or broken.
import assert from "node:assert/strict";
import { installedHooks } from "../support/installed_hooks.ts";
import { Machine } from "../support/program.ts";
import { writeTree } from "../support/tree.ts";

const BROKEN = {
  missing: undefined,
  "crashing at once": "#!/bin/sh\necho oops >&2; exit 2\n",
  "killed halfway through its answer": "#!/bin/sh\ncat >/dev/null; printf '{\"deci'; kill -9 $$\n",
};

for (const [state, program] of Object.entries(BROKEN)) {
  Deno.test(`with the program ${state}, every hook reads its input, passes and exits 0`, async () => {
    using machine = new Machine();
    const cwd = await machine.repository("it's $my app");
    await machine.json(["setup", "--continuity-guard", "--agents", "all"], { cwd });
    await machine.json(["setup", "--private", "--agents", "all"], { cwd });
    writeTree(machine.home, { "bin/": "", payload: "x".repeat(1_000_000) });
    if (program) Deno.writeTextFileSync(`${machine.home}/bin/adhd-hub`, program, { mode: 0o755 });
    const env = { PATH: `${machine.home}/bin:/usr/bin:/bin`, CLAUDE_PROJECT_DIR: cwd, CURSOR_PROJECT_DIR: cwd };

    const hooks = [...installedHooks(cwd), ...installedHooks(machine.home)];
    assert.ok(hooks.length > 50);
    for (const { event, command } of hooks) {
      // The writer of a pipe fails unless all of it is read.
      const script = '{ cat ~/payload || echo unread >&2; } | sh -c "$0"';
      const stdout = { preToolUse: '{"permission":"allow"}', PreCompact: /codex/.test(command) ? "{}" : "" }[event];
      const result = await machine.exec("sh", ["-c", script, command], { cwd, env });
      assert.deepEqual(result, { code: 0, stdout: stdout ?? "{}", stderr: "" }, command);
    }
  });
}

Deno.test("a wrapper that is gone, or has Windows line endings, does not exit 2, which would deny the call", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  await machine.json(["setup", "--continuity-guard"], { cwd });
  const wrapper = ".claude/hooks/adhd-hub-guard.sh";
  writeTree(cwd, { [wrapper]: Deno.readTextFileSync(`${cwd}/${wrapper}`).replaceAll("\n", "\r\n") });
  Deno.removeSync(`${cwd}/.cursor/hooks`, { recursive: true });
  for (const { command } of installedHooks(cwd)) {
    assert.notEqual((await machine.exec("sh", ["-c", command], { cwd, env: { CLAUDE_PROJECT_DIR: cwd } })).code, 2);
  }
});
