// @ts-types="@modelcontextprotocol/sdk/server/webStandardStreamableHttp"
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import type { Tool } from "./sdk.ts";
import type { Call } from "../hub/context.ts";
import { type OperationTable, runOperation } from "../hub/operation.ts";
import { toolServer } from "./server.ts";
import { listTools, type ToolSet } from "./tools.ts";

/** Answers one POST to `/mcp`, whose body has been read already. */
type McpHandler = (request: Request, body: string, set: ToolSet, call: Call) => Promise<Response>;

/** Streamable HTTP without sessions, so a restart of the Hub disconnects nobody. */
export function mcpHandler(table: OperationTable): McpHandler {
  const lists: Partial<Record<ToolSet, Tool[]>> = {};
  return async (request, body, set, call) => {
    let parsedBody;
    try {
      parsedBody = JSON.parse(body);
    } catch {
      return Response.json({
        jsonrpc: "2.0",
        id: null,
        error: { code: -32700, message: "Parse error: the body is not JSON" },
      }, { status: 400 });
    }
    const server = toolServer(
      lists[set] ??= listTools(table, set),
      (name, input) => runOperation(table, name, call, input),
    );
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    return transport.handleRequest(request, { parsedBody });
  };
}
