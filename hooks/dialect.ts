import type { Decision, GuardEvent } from "../lib/guard/event.ts";
import { HUB_TOOLS, ISSUE_TOOLS } from "../lib/guard/hub_tools.ts";
import type { Fields } from "../lib/guard/json.ts";

/** An event that an agent must run `guard hook` on. With no matcher, every occurrence. */
interface Subscription {
  event: string;
  matcher?: string;
}

/** Everything that the guard knows about one agent. */
export interface Dialect {
  /** The value of `--adapter`. */
  name: string;
  subscriptions: readonly Subscription[];
  /** The event that runs `adhd-hub brief`. */
  sessionStartEvent: string;
  /** What to print at session start so that the model gets `text`. */
  sessionStart(text: string): string;
  /** The event in a payload, or undefined when the guard has no use for it. */
  read(payload: Fields): GuardEvent | undefined;
  /** What to print for a decision on the agent's event of that name. */
  answer(event: string, decision: Decision): string;
  /** How long to stay alive after blocking, for an agent that loses the output of a quick hook. */
  lingerMs?: number;
}

/** A matcher for the named built-in tools, and for `mcpTools` on any server. Reads and searches never match. */
export function toolMatcher(builtIn: string, mcpPrefix: string, mcpTools: readonly string[]): string {
  return `^(${builtIn}|${mcpPrefix}(${mcpTools.join("|")}))$`;
}

/** The MCP tools whose results are evidence. */
export const EVIDENCE_TOOLS: readonly string[] = [...HUB_TOOLS.keys(), ...ISSUE_TOOLS];

/** Text for the model, in the shape that Claude Code, Codex and Gemini CLI share. */
export function modelContext(event: string, text: string | undefined): Fields {
  return text ? { hookSpecificOutput: { hookEventName: event, additionalContext: text } } : {};
}
