// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import process from "node:process";
import { sleep } from "../base/sleep.ts";
import type { OperationTable } from "../hub/operation.ts";
import { type RunTool, toolServer } from "./server.ts";
import { listTools, type ToolSet } from "./tools.ts";

/** Serves a table's tools on stdin and stdout, until stdin ends and every call has been answered. */
export async function serveStdio(table: OperationTable, set: ToolSet, run: RunTool): Promise<void> {
  const running = new Set<Promise<unknown>>();
  const server = toolServer(listTools(table, set), (...call) => {
    const result = run(...call);
    const settled = result.catch(() => {}).finally(() => running.delete(settled));
    running.add(settled);
    return result;
  });
  const ended = new Promise((resolve) => {
    process.stdin.once("end", resolve);
    process.stdout.once("error", resolve);
    server.onclose = () => resolve(undefined);
  });
  await server.connect(new StdioServerTransport());
  await ended;
  // The SDK starts a call, and writes its answer, a turn of the event loop later.
  await sleep(0);
  await Promise.all(running);
  await sleep(0);
  await new Promise((resolve) => process.stdout.write("", resolve));
}
