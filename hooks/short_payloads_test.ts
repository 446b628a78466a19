// Scripts that drive the hook send fewer fields than the agents do, and spell results in their own ways.
import assert from "node:assert/strict";
import { hubResult } from "../tests/support/hook_payloads.ts";
import { MemoryGuard } from "../tests/support/memory_guard.ts";

const AGENTS = [
  ["claude", "PostToolUse", "tool_response", "Bash", "mcp__adhd-hub__pause_thread"],
  ["codex", "PostToolUse", "tool_response", "Bash", "mcp__adhd_hub__pause_thread"],
  ["gemini", "AfterTool", "tool_response", "run_shell_command", "mcp_adhd-hub_pause_thread"],
  ["cursor", "postToolUse", "tool_output", "Shell", "MCP:pause_thread"],
] as const;
const HUB = JSON.stringify(hubResult());
const PRINTED = {
  "adhd-hub pause Rest": `receipt: ${HUB}`,
  "gh issue create -t '[ADHD] Rest'": "https://github.com/alice/app/issues/12",
};

for (const [adapter, hook_event_name, resultKey, shell, pause] of AGENTS) {
  const pauses = async (tool_name: string, result: unknown, command?: string) => {
    const guard = new MemoryGuard({}, adapter);
    await guard.send({ hook_event_name, tool_name, tool_input: { command }, [resultKey]: result });
    return guard.phase() === "paused";
  };

  Deno.test(`${adapter}: a Hub call counts in any wrapping, unless that shows failure`, async () => {
    const content = [{ type: "text", text: HUB }];
    for (const result of [HUB, hubResult(), content, { content }]) {
      assert.ok(await pauses(pause, result), JSON.stringify(result));
    }
    for (const result of [null, "Error: no such thread", { success: false }, { content, is_error: true }]) {
      assert.ok(!await pauses(pause, result), JSON.stringify(result));
    }
  });

  Deno.test(`${adapter}: a shell's output counts in any wrapping, unless that shows failure`, async () => {
    for (const [command, stdout] of Object.entries(PRINTED)) {
      for (const result of [stdout, { stdout }, { output: stdout, exitCode: 0 }]) {
        assert.ok(await pauses(shell, result, command), JSON.stringify(result));
      }
      for (const result of [{ stdout, exit_code: 1 }, { stdout, exitCode: 1 }, { stderr: stdout }]) {
        assert.ok(!await pauses(shell, result, command), JSON.stringify(result));
      }
    }
  });
}
