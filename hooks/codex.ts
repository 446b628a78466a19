import type { Call, Moment } from "../lib/guard/event.ts";
import { ISSUE_TOOLS } from "../lib/guard/hub_tools.ts";
import { type Fields, fieldsOf, textOf } from "../lib/guard/json.ts";
import { patchChanges } from "../lib/guard/patch.ts";
import { toolAnswer } from "./claude.ts";
import { inSession, prefixedMcpCall, resultOf } from "./common_calls.ts";
import { type Dialect, EVIDENCE_TOOLS, modelContext, toolMatcher } from "./dialect.ts";

function callOf(payload: Fields): Call | undefined {
  const input = fieldsOf(payload.tool_input);
  if (payload.tool_name === "apply_patch") return { kind: "files", changes: patchChanges(textOf(input.command)) };
  if (payload.tool_name === "Bash") return { kind: "shell", command: textOf(input.command) };
  return prefixedMcpCall(textOf(payload.tool_name), input);
}

function momentOf(payload: Fields): Moment | undefined {
  const call = callOf(payload);
  switch (payload.hook_event_name) {
    case "PreToolUse":
      return call && { kind: "before", call };
    case "PostToolUse":
      // A failed patch or MCP call raises no event, and a shell's exit code is not reported.
      return call && { kind: "after", call, result: resultOf(call, payload.tool_response) };
    case "Stop":
      return { kind: "stop", excused: false };
    case "PreCompact":
      return { kind: "compact" };
    case "SessionEnd":
      return { kind: "end" };
  }
}

/** Codex. One key that it does not know voids a whole answer. */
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
  read: (payload) => inSession(payload, momentOf(payload)),
  answer(event, decision) {
    if (event.endsWith("ToolUse")) return toolAnswer(event, decision);
    const { block, warn } = decision;
    return JSON.stringify({ decision: block && "block", reason: block, systemMessage: warn });
  },
};
