// kill -9 in the middle of writing: what was acknowledged is there afterwards, and the database is sound.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { writer } from "../../scripts/bench/seed.ts";
import { assertKept, FULL_FORM, post, queryFile } from "../support/faults.ts";
import { BIN, Machine } from "../support/program.ts";

const KILLS = FULL_FORM ? 100 : 5;
const WRITERS = 4;
/** A kill comes at most this long after a process's first acknowledgement. */
const LONGEST_LIFE_MS = 150;

const text = writer(9);
let written = 0;

/** A new thread with a note like no other. One in ten spans many pages, so that kills land inside large commits. */
function nextWrite() {
  const sentences = Array.from({ length: text.chance() < 0.1 ? 300 : 2 }, text.sentence);
  const content = `${++written} ${sentences.join(". ")}.`;
  return { project_slug: "app", title: text.title(), force_new_thread: true, content };
}

/** Kills again and again, checking only every other time, so that the product too must recover from the log. */
async function survivesKills(machine: Machine, writeUntilKilled: (acknowledged: string[]) => Promise<unknown>) {
  const acknowledged: string[] = [];
  for (let kill = 1; kill <= KILLS; kill++) {
    const before = acknowledged.length;
    await writeUntilKilled(acknowledged);
    assert.ok(acknowledged.length > before, "Nothing was written before the kill");
    if (kill % 2 === 0 || kill === KILLS) assertKept(machine.dataDir, acknowledged);
  }
  const halfWritten = "SELECT id FROM threads WHERE id NOT IN (SELECT thread_id FROM notes)";
  assert.deepEqual(queryFile(`${machine.dataDir}/hub.sqlite3`, halfWritten), []);
  console.log(`${KILLS} kills, ${acknowledged.length} acknowledged writes`);
}

Deno.test("serve loses no acknowledged write to kill -9", async () => {
  using machine = new Machine();
  await survivesKills(machine, async (acknowledged) => {
    await using hub = await machine.serve();
    let killing: Promise<Deno.CommandStatus> | undefined;
    await Promise.all(Array.from({ length: WRITERS }, async () => {
      for (;;) {
        const input = nextWrite();
        const answer = await post(`${hub.url}/api/progress`, input).catch(() => undefined);
        if (!answer) return;
        assert.equal(answer.reply.saved, true, answer.reply.message);
        acknowledged.push(input.content);
        killing ??= sleep(text.chance() * LONGEST_LIFE_MS).then(() => hub.stop("SIGKILL"));
      }
    }));
    assert.equal((await killing)?.signal, "SIGKILL");
  });
});

/** Keeps several calls under way in one `mcp-stdio` until it is killed. */
async function writeOverStdio(machine: Machine, acknowledged: string[]) {
  const child = machine.command(BIN, ["mcp-stdio"]).spawn();
  const stderr = new Response(child.stderr).text();
  const input = child.stdin.getWriter();
  // The pipe breaks at the kill.
  const send = (message: object) =>
    input.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)).catch(() => {});
  const sent = new Map<number, string>();
  function write() {
    const params = { name: "upsert_progress", arguments: nextWrite() };
    sent.set(written, params.arguments.content);
    send({ id: written, method: "tools/call", params });
  }
  const clientInfo = { name: "test", version: "1" };
  send({ id: 0, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  let killing: Promise<void> | undefined;
  for await (const line of createInterface(Readable.from(child.stdout))) {
    const { id, result } = JSON.parse(line);
    if (id === 0) {
      send({ method: "notifications/initialized" });
      for (let count = 0; count < WRITERS; count++) write();
      continue;
    }
    assert.equal(result.structuredContent.saved, true, line);
    acknowledged.push(sent.get(id)!);
    killing ??= sleep(text.chance() * LONGEST_LIFE_MS).then(() => child.kill("SIGKILL"));
    write();
  }
  await input.abort();
  assert.equal((await child.status).signal, "SIGKILL", await stderr);
}

Deno.test("mcp-stdio loses no acknowledged write to kill -9, its own or that of another on the same database", async () => {
  using machine = new Machine();
  await survivesKills(
    machine,
    (acknowledged) => Promise.all([writeOverStdio(machine, acknowledged), writeOverStdio(machine, acknowledged)]),
  );
});
