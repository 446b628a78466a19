import assert from "node:assert/strict";
import { detectEnvironment } from "./environment.ts";

Deno.test("each vendor's sandbox is a cloud agent, and the signal is named", () => {
  for (
    const env of [
      { CLAUDE_CODE_REMOTE: "true" },
      { CURSOR_AGENT_SOCKET: "/run/cursor/api.sock", CURSOR_AGENT: "1" },
      { CODEX_INTERNAL_ORIGINATOR_OVERRIDE: "codex_web_agent" },
      { COPILOT_AGENT_JOB_ID: "7", GITHUB_ACTIONS: "true" },
    ]
  ) assert.deepEqual(detectEnvironment(env), { kind: "CLOUD_AGENT", signals: Object.keys(env).slice(0, 1) });
});

Deno.test("a person's own machine is never a sandbox", () => {
  for (
    const env of [
      {},
      { CURSOR_AGENT: "1", CURSOR_CODE_REMOTE: "true", SSH_CONNECTION: "a" },
      { CLAUDECODE: "1", CLAUDE_CODE_REMOTE: "false" },
      { CODEX_SANDBOX: "seatbelt", CODEX_INTERNAL_ORIGINATOR_OVERRIDE: "codex_vscode" },
      { COPILOT_AGENT_SESSION_ID: "7", COPILOT_CLI: "1" },
      { CODESPACES: "true", CI: "true", GITHUB_ACTIONS: "true" },
    ]
  ) assert.deepEqual(detectEnvironment(env), { kind: "LOCAL_WORKSPACE", signals: [] });
});
