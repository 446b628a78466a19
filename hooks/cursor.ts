import type { Call, Moment } from "../lib/guard/event.ts";
import { ISSUE_TOOLS } from "../lib/guard/hub_tools.ts";
import { type Fields, fieldsOf, listOf, parseJson, textOf } from "../lib/guard/json.ts";
import { replaceCall, resultOf, wholeFileCall } from "./common_calls.ts";
import { type Dialect, EVIDENCE_TOOLS, toolMatcher } from "./dialect.ts";

const WORK_TOOLS = "Shell|Write|Delete";

function callOf(payload: Fields): Call | undefined {
  const input = fieldsOf(payload.tool_input);
  const tool = textOf(payload.tool_name);
  const path = textOf(input.file_path ?? input.path);
  if (tool === "Shell") return { kind: "shell", command: textOf(input.command) };
  if (tool === "Write" && typeof input.content === "string") {
    return { kind: "files", changes: [{ path, content: input.content }] };
  }
  if (tool === "Write") return replaceCall({ ...input, file_path: path });
  if (tool === "Delete") return wholeFileCall(path);
  if (tool.startsWith("MCP:")) return { kind: "mcp", tool: tool.slice(4), input };
}

function momentOf(payload: Fields): Moment | undefined {
  const call = callOf(payload);
  switch (payload.hook_event_name) {
    case "preToolUse":
      return call && { kind: "before", call, unheard: true };
    case "postToolUse": {
      const reported = parseJson(textOf(payload.tool_output)) ?? payload.tool_output;
      return call && { kind: "after", call, result: resultOf(call, reported) };
    }
    case "postToolUseFailure":
      // A denied call never ran, so it says nothing about the Hub or the forge.
      if (payload.failure_type === "permission_denied") return;
      return call && { kind: "after", call, result: { failed: true, output: payload.error_message } };
    case "afterMCPExecution": {
      const [server, tool] = [textOf(payload.mcp_server_name), textOf(payload.tool_name)];
      const named: Call = { kind: "mcp", server, tool, input: fieldsOf(payload.tool_input) };
      return { kind: "after", call: named, result: { failed: false, output: payload.result_json }, unheard: true };
    }
    case "subagentStop": {
      // Before Cursor 3.27, this list is all that ties a subagent's edits to its parent.
      const changes = listOf(payload.modified_files).map((path) => ({ path: textOf(path) }));
      return { kind: "after", call: { kind: "files", changes }, result: { failed: false, output: "" }, unheard: true };
    }
    case "stop":
      return { kind: "stop", excused: payload.status === "aborted" || payload.status === "error" };
    case "preCompact":
      return { kind: "compact" };
    case "sessionEnd":
      return { kind: "end" };
  }
}

/** Cursor. Cloud agents get neither `afterMCPExecution` nor the session events, so nothing depends on those. */
export const cursor: Dialect = {
  name: "cursor",
  subscriptions: [
    { event: "preToolUse", matcher: toolMatcher(WORK_TOOLS, "MCP:", ISSUE_TOOLS) },
    { event: "postToolUse", matcher: toolMatcher(WORK_TOOLS, "MCP:", EVIDENCE_TOOLS) },
    { event: "postToolUseFailure", matcher: toolMatcher("Shell", "MCP:", EVIDENCE_TOOLS) },
    { event: "afterMCPExecution" },
    { event: "subagentStop" },
    { event: "stop" },
    { event: "preCompact" },
    { event: "sessionEnd" },
  ],
  sessionStartEvent: "sessionStart",
  sessionStart: (text) => JSON.stringify({ additional_context: text || undefined }),
  lingerMs: 100,
  read(payload) {
    const moment = momentOf(payload);
    const own = textOf(payload.conversation_id ?? payload.session_id);
    const parent = textOf(payload.parent_agent_id);
    const cwd = textOf(fieldsOf(payload.tool_input).cwd) || textOf(payload.cwd);
    return moment &&
      { ...moment, session: parent || own, subagent: parent && own, callId: textOf(payload.tool_use_id), cwd };
  },
  answer(event, { block, remind, warn }) {
    if (event === "preToolUse") {
      // The CLI shows the model only `user_message`.
      return JSON.stringify({
        permission: block ? "deny" : "allow",
        agent_message: block,
        user_message: block ?? warn,
      });
    }
    if (!event.startsWith("postToolUse")) return JSON.stringify({ followup_message: block, user_message: warn });
    // After a tool, only the model can be reached.
    const context = [remind, warn && `Tell the user: ${warn}`].filter(Boolean).join("\n");
    return JSON.stringify({ additional_context: context || undefined });
  },
};
