// Hook input in each agent's shape, for tests that need more than the captured payloads hold.
type Payload = Record<string, unknown>;

/** A call as its two events. */
export interface CallPayloads {
  before: Payload;
  after: Payload;
}

let calls = 0;

/** A result of the Hub. */
export function hubResult(fields: object = {}) {
  return { hub: "adhd-hub", thread_id: "t1", saved: true, ...fields };
}

/** Claude Code's events for one session. `extra` can add a subagent's `agent_id`. */
export function claudePayloads(cwd: string, session = "s1", extra: Payload = {}) {
  const event = (name: string, fields: Payload = {}) => ({
    session_id: session,
    cwd,
    hook_event_name: name,
    ...extra,
    ...fields,
  });
  const call = (tool_name: string, tool_input: object, tool_response: unknown, error?: string): CallPayloads => {
    const fields = { tool_name, tool_input, tool_use_id: `toolu_${++calls}` };
    return {
      before: event("PreToolUse", fields),
      after: error
        ? event("PostToolUseFailure", { ...fields, error })
        : event("PostToolUse", { ...fields, tool_response }),
    };
  };
  return {
    event,
    call,
    write: (path = "src/a.ts", content = "one\n") =>
      call("Write", { file_path: `${cwd}/${path}`, content }, { type: "create" }),
    edit: (path: string, old_string: string, new_string: string) =>
      call("Edit", { file_path: `${cwd}/${path}`, old_string, new_string }, {}),
    shell: (command: string, stdout = "", error?: string) =>
      call("Bash", { command }, { stdout, interrupted: false }, error),
    hub: (tool: string, fields?: object) => call(`mcp__adhd-hub__${tool}`, {}, JSON.stringify(hubResult(fields))),
    hubError: (tool: string, error: string) =>
      call(`mcp__adhd-hub__${tool}`, {}, undefined, JSON.stringify({ hub: "adhd-hub", error, message: "No." })),
    stop: (fields: Payload = {}) => event("Stop", { stop_hook_active: false, background_tasks: [], ...fields }),
  };
}

/** Cursor's events for one conversation, with the keys and types of a public capture of Cursor 3.18. */
export function cursorPayloads(root: string, conversation = "c1", extra: Payload = {}) {
  const event = (name: string, fields: Payload = {}) => ({
    conversation_id: conversation,
    generation_id: "g1",
    model: "default",
    cursor_version: "3.18.25",
    workspace_roots: [root],
    user_email: null,
    transcript_path: null,
    hook_event_name: name,
    ...extra,
    ...fields,
  });
  const call = (tool_name: string, tool_input: object, output: object): CallPayloads => {
    const fields = { tool_name, tool_input, tool_use_id: `call-${++calls}\nfc_1`, cwd: "" };
    return {
      before: event("preToolUse", fields),
      after: event("postToolUse", { ...fields, tool_output: JSON.stringify(output), duration: 12.5 }),
    };
  };
  return {
    event,
    call,
    write: (path = "src/a.ts", content = "one\n") =>
      call("Write", { file_path: `${root}/${path}`, content }, { success: true }),
    shell: (command: string, output = "", exitCode = 0) => call("Shell", { command, cwd: "" }, { output, exitCode }),
    hub: (tool: string, fields?: object) =>
      call(`MCP:${tool}`, {}, { content: [{ type: "text", text: JSON.stringify(hubResult(fields)) }] }),
    stop: (status = "completed", loop_count = 0) => event("stop", { status, loop_count }),
  };
}

/** What an answer in any dialect does. */
export function readAnswer(text: string): { block?: string; remind?: string; warn?: string } {
  if (!text.startsWith("{")) return text ? { remind: text } : {};
  const answer = JSON.parse(text);
  const { hookEventName, permissionDecisionReason, additionalContext } = answer.hookSpecificOutput ?? {};
  const block = permissionDecisionReason ?? answer.reason ?? answer.agent_message ?? answer.followup_message ??
    (hookEventName === "Stop" ? additionalContext : undefined);
  const remind = block ? undefined : additionalContext ?? answer.additional_context;
  const warn = answer.systemMessage ?? (block ? undefined : answer.user_message);
  return JSON.parse(JSON.stringify({ block, remind, warn }));
}
