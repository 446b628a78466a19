// Throughput and memory of `serve` at 10,000 threads. The load comes from this process, on the same cores.
import assert from "node:assert/strict";
import { sleep } from "../../lib/base/sleep.ts";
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

/** Calls a tool over and over on one connection. `fetch` would take as much of the machine as the server does. */
async function callUntil(end: number, port: number, name: string, input: () => object): Promise<number> {
  using connection = await Deno.connect({ hostname: "127.0.0.1", port });
  const [encoder, decoder, buffer] = [new TextEncoder(), new TextDecoder("latin1"), new Uint8Array(65_536)];
  const head = [
    "POST /mcp HTTP/1.1",
    "Host: 127.0.0.1",
    `Authorization: Bearer ${OWNER_TOKEN}`,
    "Content-Type: application/json",
    "Accept: application/json, text/event-stream",
  ].join("\r\n");
  let calls = 0;
  while (performance.now() < end) {
    const body = JSON.stringify({
      jsonrpc: "2.0",
      id: ++calls,
      method: "tools/call",
      params: { name, arguments: input() },
    });
    await connection.write(encoder.encode(`${head}\r\nContent-Length: ${body.length}\r\n\r\n${body}`));
    let answer = "";
    do answer += decoder.decode(buffer.subarray(0, await connection.read(buffer) ?? assert.fail(answer))); while (
      !(answer.length >= answer.indexOf("\r\n\r\n") + 4 + Number(/content-length: (\d+)/.exec(answer)?.[1]))
    );
    assert.ok(answer.includes('"structuredContent"') && !answer.includes('"isError"'), answer);
  }
  return calls;
}

async function callsPerSecond(port: number, name: string, input: () => object): Promise<number> {
  const start = performance.now();
  const counts = await Promise.all(
    Array.from({ length: CONNECTIONS }, () => callUntil(start + RUN_MS, port, name, input)),
  );
  return counts.reduce((sum, count) => sum + count) / (performance.now() - start) * 1_000;
}

/** Measures MCP reads per second over HTTP, and resident memory. */
export async function run(): Promise<Row[]> {
  using seeded = await seededMachine(10_000);
  await using hub = await seeded.machine.serve();
  const { pick, project } = writer(9);
  await hub.call("session_digest");
  await sleep(2_000);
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
    for (let round = 0; round < 3; round++) rates.push(await callsPerSecond(hub.port, name, input));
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
