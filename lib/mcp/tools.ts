import type { CallToolResult, Tool } from "./sdk.ts";
import { failureReply, HUB_MARK } from "../base/replies.ts";
import { inputSchema, type OperationTable } from "../hub/operation.ts";

/** Which operations an agent is offered. */
export type ToolSet = "default" | "all";

/** Every agent reads the tool list in every session. A limit that is broken is named in the error instead. */
const UNLISTED_KEYWORDS = new Set(["maxLength", "minLength", "maxItems", "minimum", "maximum", "pattern"]);

/** A table's operations as MCP tools. */
export function listTools(table: OperationTable, set: ToolSet): Tool[] {
  return Object.entries(table).filter(([, { tool }]) => tool === "default" || tool === set).map((
    [name, operation],
  ) => ({
    name,
    description: operation.description,
    inputSchema: JSON.parse(
      JSON.stringify(inputSchema(operation), (key, value) => UNLISTED_KEYWORDS.has(key) ? undefined : value),
    ),
    // History keeps every earlier value, so no write destroys anything.
    annotations: operation.effect === "read" ? { readOnlyHint: true } : { destructiveHint: false },
  }));
}

function asResult(reply: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(reply) }], structuredContent: { ...reply } };
}

/** A tool's outcome as one JSON object, given both as text and as structured content. */
export async function toolResult(run: () => Promise<object>): Promise<CallToolResult> {
  try {
    return asResult({ ...HUB_MARK, ...await run() });
  } catch (error) {
    return { ...asResult(failureReply(error)), isError: true };
  }
}
