import type { Call, Decision, Moment } from "../lib/guard/event.ts";
import { ISSUE_TOOLS } from "../lib/guard/hub_tools.ts";
import { type Fields, fieldsOf, listOf, textOf } from "../lib/guard/json.ts";
import { inSession, prefixedMcpCall, replaceCall, resultOf, wholeFileCall } from "./common_calls.ts";
import { type Dialect, EVIDENCE_TOOLS, modelContext, toolMatcher } from "./dialect.ts";

const WORK_TOOLS = "Write|Edit|MultiEdit|NotebookEdit|Bash";

function callOf(payload: Fields): Call | undefined {
  const input = fieldsOf(payload.tool_input);
  const tool = textOf(payload.tool_name);
  if (tool === "Write" || tool === "NotebookEdit") return wholeFileCall(input.file_path ?? input.notebook_path);
  if (tool === "Edit" || tool === "MultiEdit") return replaceCall(input);
  if (tool === "Bash") return { kind: "shell", command: textOf(input.command) };
  return prefixedMcpCall(tool, input);
}

/** The moment of an event, under names that Codex uses too. */
export function momentOf(payload: Fields, call: Call | undefined): Moment | undefined {
  switch (payload.hook_event_name) {
    case "PreToolUse":
      return call && { kind: "before", call };
    case "PostToolUse":
      return call && { kind: "after", call, result: resultOf(call, payload.tool_response) };
    case "PostToolUseFailure":
      return call && { kind: "after", call, result: { failed: true, output: payload.error } };
    case "Stop": {
      const tasks = listOf(payload.background_tasks).map(fieldsOf);
      return { kind: "stop", excused: tasks.some(({ type, status }) => type === "subagent" && status === "running") };
    }
    case "PreCompact":
      return { kind: "compact" };
    case "SessionEnd":
      return { kind: "end" };
  }
}

/** The answer to a tool event, which Codex reads too. A pass never says "allow": that would skip the user's prompt. */
export function toolAnswer(event: string, { block, remind, warn }: Decision): string {
  const denial = { hookEventName: event, permissionDecision: "deny", permissionDecisionReason: block };
  return JSON.stringify({
    ...(block ? { hookSpecificOutput: denial } : modelContext(event, remind)),
    systemMessage: warn,
  });
}

/** Claude Code. */
export const claude: Dialect = {
  name: "claude",
  subscriptions: [
    { event: "PreToolUse", matcher: toolMatcher(WORK_TOOLS, "mcp__.+__", ISSUE_TOOLS) },
    { event: "PostToolUse", matcher: toolMatcher(WORK_TOOLS, "mcp__.+__", EVIDENCE_TOOLS) },
    { event: "PostToolUseFailure", matcher: toolMatcher("Bash", "mcp__.+__", EVIDENCE_TOOLS) },
    { event: "Stop" },
    { event: "PreCompact" },
    { event: "SessionEnd" },
  ],
  sessionStartEvent: "SessionStart",
  sessionStart: (text) => JSON.stringify(modelContext("SessionStart", text)),
  read: (payload) => inSession(payload, momentOf(payload, callOf(payload))),
  answer(event, decision) {
    // Whatever is printed here is pasted into the summariser's prompt.
    if (event === "PreCompact") return decision.remind ?? "";
    // Context continues the turn as a block would, without the "stop hook problem" notice.
    return toolAnswer(event, event === "Stop" ? { remind: decision.block, warn: decision.warn } : decision);
  },
};
