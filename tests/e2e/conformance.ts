import assert from "node:assert/strict";
import { request } from "node:http";
import { serveOnLoopback } from "../support/loopback.ts";
import { Machine, OWNER_TOKEN } from "../support/program.ts";
import { installedTool } from "../support/tools.ts";

// The other scenarios need the suite's own fixture tools, or features that the Hub does not declare.
const SCENARIOS = ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"];

Deno.test("the MCP conformance suite's scenarios pass against /mcp", async (t) => {
  using machine = new Machine();
  await using hub = await machine.serve();
  // The suite cannot send a token. This adds one, and passes Host and Origin on as they came.
  await using relay = serveOnLoopback(async (incoming) => {
    const headers = { ...Object.fromEntries(incoming.headers), authorization: `Bearer ${OWNER_TOKEN}` };
    const body = await incoming.bytes();
    return new Promise<Response>((resolve, reject) => {
      request(`${hub.url}/mcp`, { method: incoming.method, headers, agent: false }, async (answer) => {
        const content = new Blob(await Array.fromAsync(answer));
        resolve(
          new Response(content, { status: answer.statusCode, headers: answer.headers as Record<string, string> }),
        );
      }).on("error", reject).end(body);
    });
  });
  // It needs a newer Node than the agents do, so Deno runs it.
  const suite = [
    "run",
    "-A",
    "--no-config",
    "--node-modules-dir=manual",
    installedTool("npm/node_modules/@modelcontextprotocol/conformance/dist/index.js"),
  ];
  for (const scenario of SCENARIOS) {
    await t.step(scenario, async () => {
      const { code, stdout, stderr } = await machine.exec(Deno.execPath(), [
        ...suite,
        "server",
        "--url",
        `${relay.url}/mcp`,
        "--scenario",
        scenario,
      ]);
      assert.equal(code, 0, stdout + stderr);
      assert.match(stdout, /Passed: ([1-9]\d*)\/\1, 0 failed/);
    });
  }
});
