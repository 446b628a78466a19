// What the guard sees and says, in no agent's words.

/** A change to one file. `path` may be relative to the event's `cwd`. */
export type FileChange =
  /** Created, rewritten or deleted. */
  | { path: string }
  /** Pieces of text replaced by others. */
  | { path: string; replacements: [before: string, after: string][] }
  /** An edit reported as the whole new text, whose size shows only against the file on disk. */
  | { path: string; content: string };

/** A call to an MCP tool. `server` is missing where the agent does not tell. */
export interface McpCall {
  kind: "mcp";
  server?: string;
  tool: string;
  input: Record<string, unknown>;
}

/** A tool call that the guard has rules for. */
export type Call = { kind: "files"; changes: FileChange[] } | { kind: "shell"; command: string } | McpCall;

/** How a call ended. */
export interface CallResult {
  failed: boolean;
  /** A shell's text, or an MCP result in whatever wrapping the agent gave it. */
  output: unknown;
}

/** The moment in an agent's turn at which a hook runs. `unheard`: a reminder given now would not reach the model. */
export type Moment =
  | { kind: "before"; call: Call; unheard?: boolean }
  | { kind: "after"; call: Call; result: CallResult; unheard?: boolean }
  | { kind: "stop"; /** The user aborted, or subagents are still running. */ excused: boolean }
  | { kind: "compact" }
  | { kind: "end" };

/** One hook call. */
export type GuardEvent = Moment & {
  session: string;
  /** Set when a subagent of the session acts. */
  subagent?: string;
  /** The same before and after one call, where the agent gives it. */
  callId?: string;
  cwd?: string;
};

/** The guard's answer. With no field set, it passes in silence. */
export interface Decision {
  /** Denies the call, or sends a stop back, with this text for the model. */
  block?: string;
  /** Text for the model that holds nothing up. */
  remind?: string;
  /** Text for the user. */
  warn?: string;
}
