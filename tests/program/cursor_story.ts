// Cursor cannot be run offline, so this plays its part: it runs the entries that setup wrote, on payloads of its shape.
import assert from "node:assert/strict";
import { cursorPayloads, readAnswer } from "../support/hook_payloads.ts";
import { Machine } from "../support/program.ts";

type Entry = { command: string; matcher?: string };

for (const place of ["desktop", "cloud"]) {
  Deno.test(`Cursor (${place}) is held to its thread, and the next session is gated afresh`, async () => {
    using machine = new Machine();
    const cwd = await machine.repository("my app");
    await machine.json(["setup", ".", "--continuity-guard", "--agents", "claude,cursor"], { cwd });
    const hooksIn = (file: string) => JSON.parse(Deno.readTextFileSync(`${cwd}/${file}`)).hooks;
    const [own, claude] = [hooksIn(".cursor/hooks.json"), hooksIn(".claude/settings.json")];

    /** Runs Cursor's entries and, on the desktop, Claude Code's as well. Gives every text that blocks. */
    const fire = async (payload: Record<string, unknown>) => {
      const name = String(payload.hook_event_name);
      const imported = place === "desktop" ? claude[name[0]!.toUpperCase() + name.slice(1)][0].hooks : [];
      const entries = (own[name] as Entry[]).filter(({ matcher = "" }) =>
        new RegExp(matcher).test(String(payload.tool_name))
      );
      const options = {
        cwd,
        stdin: JSON.stringify(payload),
        env: { CURSOR_PROJECT_DIR: cwd, CLAUDE_PROJECT_DIR: cwd },
      };
      const results = await Promise.all(
        [...entries, ...imported].map(({ command }) => machine.exec("sh", ["-c", command], options)),
      );
      for (const { code, stdout } of results) {
        assert.equal(code, 0);
        assert.equal("permission" in JSON.parse(stdout), name === "preToolUse");
      }
      return results.flatMap(({ stdout }) => readAnswer(stdout).block ?? []);
    };
    const agent = cursorPayloads(cwd);
    const hub = (tool: string) =>
      (place === "cloud" ? agent.call(`MCP:${tool}`, {}, { redacted: true }) : agent.hub(tool)).after;
    const status = () => machine.json(["guard", "status"], { cwd });

    const [denial, ...repeats] = await fire(agent.write().before);
    assert.match(denial!, /upsert_progress/);
    assert.deepEqual(repeats, []);
    const write = agent.write();
    for (const payload of [hub("upsert_progress"), write.before, write.after]) {
      assert.deepEqual(await fire(payload), []);
    }
    assert.equal((await status()).mutations_since_checkpoint, 1);
    assert.deepEqual((await fire(agent.stop())).map((text) => /pause_thread/.test(text)), [true]);
    for (const payload of [hub("pause_thread"), agent.stop("completed", 1)]) assert.deepEqual(await fire(payload), []);
    assert.equal((await status()).phase, "paused");
    assert.equal((await fire(cursorPayloads(cwd, "c2").write().before)).length, 1);
  });
}
