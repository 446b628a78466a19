// A bare MCP client for a server on stdio: light enough to time a server through.
import assert from "node:assert/strict";
import { BIN, type Machine, type RunOptions } from "./program.ts";

/** Starts an MCP server, by default `adhd-hub mcp-stdio`. Dispose of it with `await using`. */
export async function stdioServer(
  machine: Machine,
  options: RunOptions = {},
  [program, ...args]: string[] = [BIN, "mcp-stdio", "--tools", "all"],
) {
  const child = machine.command(program!, args, options).spawn();
  const input = child.stdin.getWriter();
  const log = new Response(child.stderr).text();
  const waiting = new Map<number, PromiseWithResolvers<ReturnType<typeof JSON.parse>>>();
  const reading = (async () => {
    let rest = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n");
      rest = lines.pop()!;
      for (const message of lines.map((line) => JSON.parse(line))) {
        waiting.get(message.id)?.resolve(message.result ?? { isError: true, structuredContent: message.error });
        waiting.delete(message.id);
      }
    }
    for (const { reject } of waiting.values()) reject(new Error(`The server stopped: ${await log}`));
  })();
  let lastId = 0;
  const send = (message: object) =>
    input.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  const request = async (method: string, params: object = {}) => {
    const answer = Promise.withResolvers<ReturnType<typeof JSON.parse>>();
    waiting.set(++lastId, answer);
    return (await Promise.all([answer.promise, send({ id: lastId, method, params })]))[0];
  };
  await request("initialize", {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "claude-code", version: "0" },
  });
  await send({ method: "notifications/initialized" });
  const attempt = (name: string, input: object = {}) => request("tools/call", { name, arguments: input });
  return {
    child,
    request,
    attempt,
    /** Calls a tool, expects success, and gives its structured result. */
    async call(name: string, input?: object) {
      const { isError, structuredContent } = await attempt(name, input);
      if (isError) assert.fail(`${name}: ${JSON.stringify(structuredContent)}`);
      return structuredContent;
    },
    async [Symbol.asyncDispose]() {
      // It may have been killed.
      await input.close().catch(() => {});
      await Promise.all([reading, log, child.status]);
    },
  };
}
