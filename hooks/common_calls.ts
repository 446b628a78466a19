// The parts of a payload that several agents spell alike.
import type { Call, CallResult, GuardEvent, Moment } from "../lib/guard/event.ts";
import { type Fields, fieldsOf, listOf, textOf } from "../lib/guard/json.ts";

/** A call that creates, rewrites or deletes one file. */
export function wholeFileCall(path: unknown): Call {
  return { kind: "files", changes: [{ path: textOf(path) }] };
}

/** A call that replaces `old_string` with `new_string` in `file_path`, once or for each of `edits`. */
export function replaceCall(input: Fields): Call {
  const edits = input.edits ? listOf(input.edits).map(fieldsOf) : [input];
  // No old text creates the file, and one short line replaced everywhere is no tiny edit.
  const unbounded = (edit: Fields) =>
    !textOf(edit.old_string) || edit.replace_all || edit.allow_multiple || Number(edit.expected_replacements) > 1;
  if (edits.some(unbounded)) return wholeFileCall(input.file_path);
  const replacements = edits.map((edit): [string, string] => [textOf(edit.old_string), textOf(edit.new_string)]);
  return { kind: "files", changes: [{ path: textOf(input.file_path), replacements }] };
}

/** The call to a tool named `mcp__SERVER__TOOL`, if it is one. */
export function prefixedMcpCall(name: string, input: Fields): Call | undefined {
  const split = name.lastIndexOf("__");
  if (name.startsWith("mcp__")) {
    return { kind: "mcp", server: name.slice(5, split), tool: name.slice(split + 2), input };
  }
}

/** How a call ended, from the agent's report: plain text, or an object with the output and the signs of failure. */
export function resultOf(call: Call, reported: unknown): CallResult {
  if (call.kind === "mcp" || typeof reported === "string") return { failed: false, output: reported };
  const { stdout, output, exitCode, exit_code, interrupted, error, success } = fieldsOf(reported);
  return {
    failed: Boolean(exitCode || exit_code || interrupted || error) || success === false,
    output: output ?? stdout,
  };
}

/** Adds who acted, and where, under Claude Code's field names. */
export function inSession(payload: Fields, moment: Moment | undefined): GuardEvent | undefined {
  return moment && {
    ...moment,
    session: textOf(payload.session_id),
    subagent: textOf(payload.agent_id),
    callId: textOf(payload.tool_use_id),
    cwd: textOf(payload.cwd),
  };
}
