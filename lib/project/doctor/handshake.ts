import { messageOf } from "../../base/failure.ts";
import type { Env } from "../../base/folders.ts";
import { VERSION } from "../../base/version.ts";
import { listOf } from "../../guard/json.ts";
import { findProgram, pathAdvice } from "../find_program.ts";
import { SERVER } from "../patches/mcp_server.ts";
import { converse } from "./child.ts";
import type { Finding } from "./finding.ts";
import { scratchRepository } from "./scratch.ts";

const clientInfo = { name: "adhd-hub-doctor", version: VERSION };
const HANDSHAKE = [
  { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];

/** Starts the `adhd-hub` on PATH as an agent would, and asks it for its tools. */
export async function checkProgram(env: Env): Promise<Finding> {
  const subject = "Program";
  const program = findProgram(SERVER.command, env);
  if (!program) {
    const advice = pathAdvice();
    return { subject, status: "fail", detail: advice.problem, fix: advice.fix };
  }
  using scratch = scratchRepository(env);
  try {
    const { tools } = await converse([program, ...SERVER.args], HANDSHAKE, scratch);
    return { subject, status: "ok", detail: `${program} answers an MCP handshake with ${listOf(tools).length} tools.` };
  } catch (error) {
    const detail = `${program} fails an MCP handshake: ${messageOf(error)}.`;
    return { subject, status: "fail", detail, fix: "Run `adhd-hub mcp-stdio` to see why, or install adhd-hub again." };
  }
}
