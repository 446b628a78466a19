// kill -9 in the middle of writing: what was acknowledged is there afterwards, and the database is sound.
import assert from "node:assert/strict";
import { sleep } from "../../lib/base/sleep.ts";
import { databasePath } from "../../lib/hub/open_store.ts";
import { writer } from "../../scripts/bench/seed.ts";
import { assertKept, FULL_FORM, post, queryFile } from "../support/faults.ts";
import { Machine } from "../support/program.ts";
import { restartableHub } from "../support/restartable_hub.ts";
import { stdioServer } from "../support/stdio_server.ts";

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

/** Keeps several writes under way in one process, kills it among them, and gives the notes that it acknowledged. */
async function writeUntilKilled(
  save: (input: object) => Promise<{ saved?: boolean; message?: string }>,
  kill: () => Promise<Deno.CommandStatus>,
) {
  const acknowledged: string[] = [];
  let killing: Promise<Deno.CommandStatus> | undefined;
  await Promise.all(Array.from({ length: WRITERS }, async () => {
    for (;;) {
      const input = nextWrite();
      const reply = await save(input).catch(() => undefined);
      if (!reply) return;
      assert.equal(reply.saved, true, reply.message);
      acknowledged.push(input.content);
      killing ??= sleep(text.chance() * LONGEST_LIFE_MS).then(kill);
    }
  }));
  assert.equal((await killing)?.signal, "SIGKILL");
  return acknowledged;
}

/** Kills again and again, checking only every other time, so that the product too must recover from the log. */
async function survivesKills(machine: Machine, oneLife: () => Promise<string[]>) {
  const acknowledged: string[] = [];
  for (let kill = 1; kill <= KILLS; kill++) {
    acknowledged.push(...await oneLife());
    if (kill % 2 === 0 || kill === KILLS) assertKept(machine.dataDir, acknowledged);
  }
  const halfWritten = "SELECT id FROM threads WHERE id NOT IN (SELECT thread_id FROM notes)";
  assert.deepEqual(queryFile(databasePath(machine.dataDir), halfWritten), []);
}

Deno.test("serve loses no acknowledged write to kill -9", async () => {
  using machine = new Machine();
  await survivesKills(machine, async () => {
    await using hub = await restartableHub(machine);
    const save = async (input: object) => (await post(`${hub.url}/api/progress`, input)).reply;
    return await writeUntilKilled(save, () => hub.stop("SIGKILL"));
  });
});

Deno.test("mcp-stdio loses no acknowledged write to kill -9, its own or that of another on the same database", async () => {
  using machine = new Machine();
  async function oneLife() {
    await using server = await stdioServer(machine);
    const save = async (input: object) => (await server.attempt("upsert_progress", input)).structuredContent;
    return await writeUntilKilled(save, () => (server.child.kill("SIGKILL"), server.child.status));
  }
  await survivesKills(machine, async () => (await Promise.all([oneLife(), oneLife()])).flat());
});
