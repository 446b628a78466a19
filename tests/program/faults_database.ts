// A database that must not be used, and a port that is taken: a clear error, and nothing is overwritten.
import assert from "node:assert/strict";
import { databasePath } from "../../lib/hub/open_store.ts";
import { checksum, health, post, queryFile } from "../support/faults.ts";
import { Machine } from "../support/program.ts";
import { stdioServer } from "../support/stdio_server.ts";
import { snapshot } from "../support/tree.ts";

async function withOneThread(machine: Machine) {
  await machine.json(["add", "Fix login redirect"]);
  return databasePath(machine.dataDir);
}

function overwrite(path: string, start: number, length: number) {
  Deno.writeFileSync(path, Deno.readFileSync(path).fill(0x5a, start, start + length));
}

function damageTable(path: string, table: string) {
  const [page] = queryFile(path, `SELECT rootpage FROM sqlite_schema WHERE name = '${table}'`);
  const [pageSize] = queryFile(path, "PRAGMA page_size");
  overwrite(path, (Number(page) - 1) * Number(pageSize), Number(pageSize));
}

Deno.test("the last program to leave the database closes it, so that the one file holds everything", async () => {
  using machine = new Machine();
  await withOneThread(machine);
  assert.deepEqual(Object.keys(snapshot(machine.dataDir)), ["hub.sqlite3"]);
});

const UNUSABLE: Record<string, [spoil: (path: string) => unknown, message: RegExp]> = {
  "from a newer version": [(path) => queryFile(path, "PRAGMA user_version = 999"), /newer adhd-hub.*Upgrade/],
  "of another program": [(path) => queryFile(path, "PRAGMA application_id = 7"), /belongs to another program/],
  "with a damaged header": [(path) => overwrite(path, 0, 100), /damaged.*Restore/],
  "that was cut short": [(path) => Deno.truncateSync(path, 10_000), /damaged.*Restore/],
};

for (const [what, [spoil, message]] of Object.entries(UNUSABLE)) {
  Deno.test(`a database ${what} is refused and left as it is`, async () => {
    using machine = new Machine();
    const path = await withOneThread(machine);
    spoil(path);
    const before = checksum(path);
    for (const args of [["add", "Another"], ["list"], ["serve", "--port", "0"]]) {
      const { code, stdout, stderr } = await machine.run(args);
      assert.deepEqual([code, stdout], [1, ""], args[0]);
      assert.match(stderr, message);
      assert.ok(stderr.includes(path), stderr);
    }
    await using server = await stdioServer(machine);
    const result = await server.attempt("session_digest");
    assert.equal(result.isError, true);
    assert.match(result.structuredContent.message, message);
    assert.equal(checksum(path), before);
  });
}

Deno.test("a damaged page fails the write that meets it, shows in health, and is not backed up", async () => {
  using machine = new Machine();
  const path = await withOneThread(machine);
  damageTable(path, "notes");
  const before = checksum(path);
  await using hub = await machine.serve();
  const { status, reply } = await post(`${hub.url}/api/progress`, { project_slug: "app", title: "A", content: "B" });
  assert.deepEqual([status, reply.error], [503, "store_failed"]);
  assert.match(reply.message, /damaged.*Restore/);
  assert.equal(await health(hub), "503 store_failed");
  await hub.stop();
  assert.equal(checksum(path), before);
  assert.deepEqual(Object.keys(snapshot(machine.dataDir)).filter((name) => name.startsWith("backups/")), []);
});

Deno.test("a server whose database a newer version migrates says so, and stops writing to it", async () => {
  using machine = new Machine();
  await using hub = await machine.serve();
  assert.equal(await health(hub), "200 ok");
  const path = databasePath(machine.dataDir);
  queryFile(path, "PRAGMA user_version = 999");
  assert.equal(await health(hub), "503 store_failed");
  const { status, reply } = await post(`${hub.url}/api/progress`, { project_slug: "app", title: "Fix login" });
  assert.equal(status, 503);
  assert.match(reply.message, /newer adhd-hub/);
  assert.deepEqual(queryFile(path, "SELECT id FROM threads"), []);
});

Deno.test("a port in use is named, and the Hub that has it goes on", async () => {
  using machine = new Machine();
  await using hub = await machine.serve();
  const { code, stderr } = await machine.run(["serve", "--port", String(hub.port)]);
  assert.equal(code, 1);
  assert.match(stderr, RegExp(`127.0.0.1:${hub.port}: that port is in use.*--port`));
  assert.equal(await health(hub), "200 ok");
  assert.equal((await hub.call("add_thread", { title: "Fix login redirect" })).saved, true);
});
