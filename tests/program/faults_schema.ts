// A stored database of each schema version opens whole, and a migration can always be gone back on.
import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import { listBackups } from "../../lib/hub/backups.ts";
import { databasePath, openStore } from "../../lib/hub/open_store.ts";
import { MIGRATIONS } from "../../lib/hub/schema.ts";
import { assertKept, queryFile } from "../support/faults.ts";
import { Machine, ROOT } from "../support/program.ts";
import { writeTree } from "../support/tree.ts";

const NEWEST = MIGRATIONS.length;

function installFixture(machine: Machine, version: number) {
  writeTree(machine.dataDir, { "hub.sqlite3": Deno.readFileSync(`${ROOT}/tests/fixtures/schemas/${version}.sqlite3`) });
  return databasePath(machine.dataDir);
}

/** A database's version, its schema, and the rows of each ordinary table. */
function contentsOf(path: string) {
  const names = queryFile(path, "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
  using database = new DatabaseSync(path);
  const rowsOf = (table: unknown) => database.prepare(`SELECT * FROM ${table}`).all().map((row) => ({ ...row }));
  return {
    version: queryFile(path, "PRAGMA user_version")[0],
    schema: queryFile(path, "SELECT sql FROM sqlite_schema ORDER BY name"),
    tables: Object.fromEntries(names.map((name) => [String(name), rowsOf(name)])),
  };
}

for (let version = 1; version <= NEWEST; version++) {
  Deno.test(`a stored database of schema ${version} opens whole`, async () => {
    using machine = new Machine(), newcomer = new Machine();
    const path = installFixture(machine, version);
    const stored = contentsOf(path);
    assert.equal(stored.version, version);
    assert.deepEqual(Object.keys(stored.tables).filter((name) => !stored.tables[name]!.length), [], "Empty tables");

    await Promise.all([machine.json(["list"]), newcomer.json(["list"])]);
    const opened = contentsOf(path);
    // A migration may add tables and columns. One that rewrites rows needs its own expectation here.
    assert.partialDeepStrictEqual(opened.tables, stored.tables);
    const advice = "The schema changed: add a migration, and run scripts/store_schema_fixture.ts";
    assert.deepEqual(opened.schema, contentsOf(databasePath(newcomer.dataDir)).schema, advice);

    assert.match((await machine.run(["search", "cookies"])).stdout, /Fix login redirect/);
    assert.match((await machine.run(["show", "queuedthread"])).stdout, /Open login\.ts.*再現できた 🎉/s);
    await machine.json(["save", "queuedthread", "Written today"]);
    assertKept(machine.dataDir, ["Written offline.", "Written today"]);
    await newcomer.json(["import", "-"], { stdin: (await machine.run(["export"])).stdout });
    assert.match((await newcomer.run(["list"])).stdout, /Migrate billing/);
  });
}

const ADD_COLUMN = "ALTER TABLE threads ADD COLUMN colour TEXT; UPDATE notes SET content = 'migrated';";

Deno.test("a migration first takes a whole backup, which the older version can open", async () => {
  using machine = new Machine();
  const path = installFixture(machine, NEWEST);
  const before = contentsOf(path);
  {
    using store = await openStore(machine.dataDir, [...MIGRATIONS, ADD_COLUMN]);
    assert.deepEqual(store.column("SELECT DISTINCT content FROM notes"), ["migrated"]);
  }
  const backup = `${machine.dataDir}/backups/before-schema-${NEWEST + 1}.sqlite3`;
  assert.deepEqual(listBackups(machine.dataDir), [backup]);
  assert.deepEqual(contentsOf(backup), before);
  assert.equal(Deno.statSync(backup).mode! & 0o077, 0);

  assert.match((await machine.run(["list"])).stderr, /newer adhd-hub/);
  Deno.copyFileSync(backup, path);
  assert.match((await machine.run(["list"])).stdout, /Fix login redirect/);
});

Deno.test("a migration that fails part of the way is rolled back, with those before it", async () => {
  using machine = new Machine();
  const path = installFixture(machine, NEWEST);
  const before = contentsOf(path);
  const failing = "DELETE FROM reminders; INSERT INTO nowhere VALUES (1);";
  await assert.rejects(openStore(machine.dataDir, [...MIGRATIONS, ADD_COLUMN, failing]), /no such table: nowhere/);
  assert.deepEqual(contentsOf(path), before);
  assert.match((await machine.run(["list"])).stdout, /Fix login redirect/);
});

Deno.test("a migration does not start unless its backup can be written", async () => {
  using machine = new Machine();
  const path = installFixture(machine, NEWEST);
  const before = contentsOf(path);
  writeTree(machine.dataDir, { backups: "a file, where the folder should be" });
  await assert.rejects(openStore(machine.dataDir, [...MIGRATIONS, ADD_COLUMN]), /backups/);
  assert.deepEqual(contentsOf(path), before);
});
