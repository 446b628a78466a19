// Throughput and memory of `serve` at 10,000 threads. The load comes from this process, on the same cores.
import assert from "node:assert/strict";
import { OWNER_TOKEN } from "../../tests/support/program.ts";
import { median, type Row } from "./measure.ts";
import { writer } from "./seed.ts";
import { seededMachine } from "./seeded_machine.ts";

const CONNECTIONS = 16;
const RUN_MS = 1_500;

function residentMegabytes(pid: number): number {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "rss=", "-p", String(pid)] }).outputSync();
  return Number(new TextDecoder().decode(stdout)) / 1024;
}

async function callsPerSecond(url: string, name: string, input: () => object): Promise<number> {
  const headers = {
    authorization: `Bearer ${OWNER_TOKEN}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const start = performance.now();
  let calls = 0;
  await Promise.all(Array.from({ length: CONNECTIONS }, async () => {
    while (performance.now() - start < RUN_MS) {
      const body = JSON.stringify({
        jsonrpc: "2.0",
        id: ++calls,
        method: "tools/call",
        params: { name, arguments: input() },
      });
      const answer = await (await fetch(`${url}/mcp`, { method: "POST", headers, body })).text();
      assert.ok(answer.includes('"structuredContent"') && !answer.includes('"isError"'), answer);
    }
  }));
  return calls / (performance.now() - start) * 1_000;
}

/** Measures MCP reads per second over HTTP, and resident memory. */
export async function run(): Promise<Row[]> {
  using seeded = await seededMachine(10_000);
  await using hub = await seeded.machine.serve();
  const { pick, project } = writer(9);
  await hub.call("session_digest");
  await new Promise((resolve) => setTimeout(resolve, 2_000));
  const atRest = residentMegabytes(hub.pid);
  const rows: Row[] = [{
    what: "Server memory at rest",
    measured: `${atRest.toFixed(0)} MB`,
    target: "100 MB",
    met: atRest <= 100,
  }];
  const reads = {
    get_thread: () => ({ thread_id: pick(seeded.ids) }),
    session_digest: () => ({ project_slug: project() }),
    list_open_threads: () => ({ project_slug: project() }),
  };
  for (const [name, input] of Object.entries(reads)) {
    const rates = [];
    for (let round = 0; round < 3; round++) rates.push(await callsPerSecond(hub.url, name, input));
    const rate = Math.round(median(rates));
    rows.push({
      what: `\`${name}\` over HTTP`,
      measured: `${rate.toLocaleString("en")} a second`,
      target: "5,000",
      met: rate >= 5_000,
    });
  }
  return [...rows, {
    what: "Server memory straight after that load",
    measured: `${residentMegabytes(hub.pid).toFixed(0)} MB`,
  }];
}
