// Many clients at once, and clients that send too much or too slowly.
import assert from "node:assert/strict";
import { sleep } from "../../lib/base/sleep.ts";
import { USUAL_BODY } from "../../lib/server/request_body.ts";
import { median } from "../../scripts/bench/measure.ts";
import { writer } from "../../scripts/bench/seed.ts";
import { assertKept, FULL_FORM, health, OWNER_HEADERS, post } from "../support/faults.ts";
import { Machine } from "../support/program.ts";

const CLIENTS = 50;
const SECONDS = FULL_FORM ? 60 : 5;
/** The clock starts after these, once the heap has reached its working size. */
const WARM_UP_WRITES = 6_000;
const MOST_GROWTH = 1.15;

function residentMegabytes(pid: number) {
  return Number(/VmRSS:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))![1]) / 1024;
}

Deno.test(`${CLIENTS} clients write for ${SECONDS} s with no error, no loss and no growth in memory`, async () => {
  using machine = new Machine();
  await using hub = await machine.serve();
  const text = writer(50);
  const overRest = (input: object) => hub.call("upsert_progress", input);
  async function overMcp(input: object) {
    const params = { name: "upsert_progress", arguments: input };
    const { reply } = await post(`${hub.url}/mcp`, { jsonrpc: "2.0", id: 1, method: "tools/call", params });
    return reply.result.structuredContent;
  }
  const { thread_id: shared } = await overRest({ project_slug: "app", title: "Everyone's thread" });

  const acknowledged: string[] = [];
  const memory: number[] = [];
  let end = Infinity;
  const sampler = setInterval(() => end < Infinity && memory.push(residentMegabytes(hub.pid)), 100);
  await Promise.all(Array.from({ length: CLIENTS }, async (_, client) => {
    const save = client % 2 ? overRest : overMcp;
    let own = "";
    for (let count = 0; Date.now() < end; count++) {
      const fresh = { project_slug: `app-${client % 5}`, title: text.title(), force_new_thread: true };
      const thread = count % 20 === 0 ? fresh : { thread_id: count % 20 === 5 ? shared : own };
      const content = `${client}/${count} ${text.sentence()}.`;
      const receipt = await save({ ...thread, focus: text.title(), content });
      assert.equal(receipt.saved, true, receipt.message);
      if (acknowledged.push(content) === WARM_UP_WRITES) end = Date.now() + SECONDS * 1000;
      if (thread === fresh) own = receipt.thread_id;
    }
  })).finally(() => clearInterval(sampler));

  assert.equal(await health(hub), "200 ok");
  assert.equal((await hub.stop()).code, 0);
  assert.doesNotMatch(hub.log(), /Cannot/);
  assertKept(machine.dataDir, acknowledged);
  const quarters = [0, 1, 2, 3].map((n) => median(memory.slice(n * memory.length / 4, (n + 1) * memory.length / 4)));
  assert.ok(quarters[3]! < MOST_GROWTH * quarters[0]!, `MB in each quarter: ${quarters.map(Math.round)}`);
});

/** Starts a POST by hand, and leaves the rest of it to the test. */
async function startRequest(port: number, path: string, lastHeader: string) {
  const connection = await Deno.connect({ hostname: "127.0.0.1", port });
  const output = connection.writable.getWriter();
  const send = (text: string) => output.write(new TextEncoder().encode(text));
  const headers = Object.entries(OWNER_HEADERS).map(([name, value]) => `${name}: ${value}\r\n`).join("");
  await send(`POST ${path} HTTP/1.1\r\nhost: 127.0.0.1\r\n${headers}${lastHeader}`);
  return {
    send,
    /** The start of the answer. */
    async answer() {
      const bytes = new Uint8Array(4096);
      return new TextDecoder().decode(bytes.subarray(0, await connection.read(bytes) ?? 0));
    },
    [Symbol.dispose]: () => connection.close(),
  };
}

for (const path of ["/api/progress", "/mcp", "/api/forge/webhook"]) {
  Deno.test(`an oversized request to ${path} is refused before it has all arrived`, async () => {
    using machine = new Machine();
    await using hub = await machine.serve();
    using declared = await startRequest(hub.port, path, `content-length: ${USUAL_BODY.bytes + 1}\r\n\r\n`);
    assert.match(await declared.answer(), /^HTTP\/1.1 413 /);

    using chunked = await startRequest(hub.port, path, "transfer-encoding: chunked\r\n\r\n");
    const chunk = `400\r\n${" ".repeat(0x400)}\r\n`;
    for (let sent = 0; sent <= USUAL_BODY.bytes; sent += 0x400) await chunked.send(chunk);
    assert.match(await chunked.answer(), /^HTTP\/1.1 413 /);
    assert.equal((await hub.call("add_thread", { title: "Fix login redirect" })).saved, true);
  });
}

Deno.test("slow requests hold up neither other clients nor a shutdown, and a slow body is refused in time", async () => {
  using machine = new Machine();
  await using hub = await machine.serve();
  using open = new DisposableStack();
  const startMany = (lastHeader: string) =>
    Promise.all(
      Array.from({ length: CLIENTS }, async () => open.use(await startRequest(hub.port, "/mcp", lastHeader))),
    );
  await startMany("x-unfinished: ");
  const slowBodies = await startMany("content-length: 1000\r\n\r\n{");
  let refused = 0;
  const answers = Promise.all(slowBodies.map((request) => request.answer().finally(() => refused++)));

  // Every one of these is answered while all the slow ones still wait.
  for (let count = 0; count < 20; count++) {
    await Promise.all(slowBodies.map((request) => request.send(" ")));
    await hub.call("add_thread", { title: `Thread ${count}` });
    await sleep(100);
  }
  assert.equal(refused, 0);
  for (const answer of await answers) assert.match(answer, /^HTTP\/1.1 4\d\d .*did not arrive within/s);
  assert.equal((await hub.stop()).code, 0);
});
