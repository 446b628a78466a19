import type { Call } from "../lib/guard/event.ts";
import { ISSUE_TOOLS } from "../lib/guard/hub_tools.ts";
import { type Fields, fieldsOf, textOf } from "../lib/guard/json.ts";
import { patchChanges } from "../lib/guard/patch.ts";
import { momentOf, toolAnswer } from "./claude.ts";
import { inSession, prefixedMcpCall } from "./common_calls.ts";
import { type Dialect, EVIDENCE_TOOLS, modelContext, toolMatcher } from "./dialect.ts";

function callOf(payload: Fields): Call | undefined {
  const input = fieldsOf(payload.tool_input);
  if (payload.tool_name === "apply_patch") return { kind: "files", changes: patchChanges(textOf(input.command)) };
  if (payload.tool_name === "Bash") return { kind: "shell", command: textOf(input.command) };
  return prefixedMcpCall(textOf(payload.tool_name), input);
}

/**
 * Codex. A failed patch or MCP call raises no event, a shell's exit code is not reported, and one key that it does not
 * know voids a whole answer.
 */
export const codex: Dialect = {
  name: "codex",
  subscriptions: [
    { event: "PreToolUse", matcher: toolMatcher("apply_patch|Bash", "mcp__.+__", ISSUE_TOOLS) },
    { event: "PostToolUse", matcher: toolMatcher("apply_patch|Bash", "mcp__.+__", EVIDENCE_TOOLS) },
    { event: "Stop" },
    { event: "PreCompact" },
    { event: "SessionEnd" },
  ],
  sessionStartEvent: "SessionStart",
  sessionStart: (text) => JSON.stringify(modelContext("SessionStart", text)),
  read: (payload) => inSession(payload, momentOf(payload, callOf(payload))),
  answer(event, decision) {
    if (event.endsWith("ToolUse")) return toolAnswer(event, decision);
    const { block, warn } = decision;
    return JSON.stringify({ decision: block && "block", reason: block, systemMessage: warn });
  },
};
