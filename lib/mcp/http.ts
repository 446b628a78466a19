// @ts-types="@modelcontextprotocol/sdk/server/webStandardStreamableHttp"
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import type { Tool } from "./sdk.ts";
import type { Call } from "../hub/context.ts";
import { type OperationTable, runOperation } from "../hub/operation.ts";
import { toolServer } from "./server.ts";
import { listTools, type ToolSet } from "./tools.ts";

/** Answers one POST to `/mcp`, whose body has been read already. */
type McpHandler = (request: Request, body: string, set: ToolSet, call: Call) => Promise<Response>;

/** The SDK insists that a client accept event streams too. Ours are always JSON, so plain `curl` will do. */
function acceptingStreams(request: Request): Request {
  const accept = request.headers.get("accept") ?? "*/*";
  if (accept.includes("text/event-stream") || !/application\/json|\*\/\*/.test(accept)) return request;
  const headers = new Headers(request.headers);
  headers.set("accept", "application/json, text/event-stream");
  return new Request(request.url, { method: request.method, headers });
}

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
    return transport.handleRequest(acceptingStreams(request), { parsedBody });
  };
}
