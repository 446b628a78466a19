import { resolvePath } from "../lib/base/paths.ts";
import type { Call, CallResult, Moment } from "../lib/guard/event.ts";
import { ISSUE_TOOLS } from "../lib/guard/hub_tools.ts";
import { type Fields, fieldsOf, listOf, parseJson, textOf } from "../lib/guard/json.ts";
import { inSession, replaceCall, resultOf, wholeFileCall } from "./common_calls.ts";
import { type Dialect, EVIDENCE_TOOLS, modelContext, toolMatcher } from "./dialect.ts";

const WORK_TOOLS = "write_file|replace|run_shell_command";

function callOf(payload: Fields): Call | undefined {
  const input = fieldsOf(payload.tool_input);
  if (payload.tool_name === "write_file") return wholeFileCall(input.file_path);
  if (payload.tool_name === "replace") return replaceCall(input);
  if (payload.tool_name === "run_shell_command") return { kind: "shell", command: textOf(input.command) };
  const { server_name, tool_name } = fieldsOf(payload.mcp_context);
  if (tool_name) return { kind: "mcp", server: textOf(server_name), tool: textOf(tool_name), input };
  // Server and tool names both hold underscores, so without that context only a known tool can be split off.
  const name = textOf(payload.tool_name);
  const tool = EVIDENCE_TOOLS.find((known) => name.startsWith("mcp_") && name.endsWith(`_${known}`));
  if (tool) return { kind: "mcp", server: name.slice(4, -tool.length - 1), tool, input };
}

function geminiResult(call: Call, reported: unknown): CallResult {
  const { llmContent, error } = fieldsOf(reported);
  if (llmContent === undefined && !fieldsOf(error).message) return resultOf(call, reported);
  if (error) {
    // An MCP server's own reply is quoted at the end of the message.
    const message = textOf(fieldsOf(error).message);
    const [reply] = listOf(parseJson(message.slice(message.lastIndexOf('[{"functionResponse"'))));
    return { failed: true, output: fieldsOf(fieldsOf(reply).functionResponse).response ?? message };
  }
  const text = (textOf(llmContent) || textOf(fieldsOf(listOf(llmContent)[0]).text))
    .replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, "");
  const failed = /^Command was (?:automatically )?cancelled|\n(?:Exit Code: -?[1-9]\d*|Signal: \w+)(?:\n[A-Z].*){0,3}$/;
  return { failed: failed.test(text), output: text.replace(/^Output: /, "") };
}

function momentOf(payload: Fields): Moment | undefined {
  const call = callOf(payload);
  switch (payload.hook_event_name) {
    case "BeforeTool":
      return call && { kind: "before", call, unheard: true };
    case "AfterTool":
      return call && { kind: "after", call, result: geminiResult(call, payload.tool_response) };
    case "AfterAgent":
      return { kind: "stop", excused: false };
    case "SessionEnd":
      return { kind: "end" };
  }
}

/** Gemini CLI. Its PreCompress fires before every request to the model, so compaction cannot be seen. */
export const gemini: Dialect = {
  name: "gemini",
  subscriptions: [
    { event: "BeforeTool", matcher: toolMatcher(WORK_TOOLS, "mcp_.+_", ISSUE_TOOLS) },
    { event: "AfterTool", matcher: toolMatcher(WORK_TOOLS, "mcp_.+_", EVIDENCE_TOOLS) },
    { event: "AfterAgent" },
    { event: "SessionEnd" },
  ],
  sessionStartEvent: "SessionStart",
  sessionStart: (text) => JSON.stringify(modelContext("SessionStart", text)),
  read(payload) {
    const folder = textOf(fieldsOf(payload.tool_input).dir_path);
    const cwd = folder ? resolvePath(textOf(payload.cwd), folder) : payload.cwd;
    return inSession({ ...payload, cwd }, momentOf(payload));
  },
  answer: (event, { block, remind, warn }) =>
    JSON.stringify({ decision: block && "deny", reason: block, ...modelContext(event, remind), systemMessage: warn }),
};
