// The SDK's export map finds a module's code only with ".js" and its types only without, so each is named both ways.
export { Server } from "@modelcontextprotocol/sdk/server";
export type { jsonSchemaValidator } from "@modelcontextprotocol/sdk/validation";
// @ts-types="@modelcontextprotocol/sdk/types"
export {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
