// A full disk and a read-only database, on a real file system.
import assert from "node:assert/strict";
import { assertKept, health, post } from "../support/faults.ts";
import { SmallDiskMachine } from "../support/small_disk.ts";

const FILL = 'cat /dev/zero >"$1/filler" 2>/dev/null || true';
const FREE = 'rm "$1/filler"';
const CHECKSUM = 'cksum "$1/hub.sqlite3"';

const noteWrite = (content: string) => ({ project_slug: "app", title: "Fix login redirect", content });

Deno.test("a Hub on a full disk refuses writes, still reads, and recovers by itself once there is room", async () => {
  await using machine = await SmallDiskMachine.start();
  await using hub = await machine.serve();
  const { thread_id } = await hub.call("upsert_progress", noteWrite("Before"));
  await machine.administer(FILL);

  const { status, reply } = await post(`${hub.url}/api/progress`, noteWrite("Refused"));
  assert.deepEqual([status, reply.error], [503, "store_failed"]);
  assert.match(reply.message, /disk is full\. Free some disk space/);
  assert.equal(await health(hub), "503 store_failed");
  assert.equal((await hub.call("read_thread", { thread_id })).note_count, 1);
  // A client's own disk has room, so its save waits there.
  const env = { ...hub.clientEnv, ADHD_HUB_DATA_DIR: `${machine.home}/client` };
  assert.equal((await machine.json(["save", thread_id, "Queued"], { env })).queued, true);

  await machine.administer(FREE);
  assert.equal(await health(hub), "200 ok");
  await machine.json(["save", thread_id, "After"], { env });
  assert.equal((await hub.call("read_thread", { thread_id })).note_count, 3);
  await hub.stop();
  assertKept(await machine.copyData(), ["Before", "Queued", "After"]);
});

Deno.test("a Hub that fills its disk by itself keeps every acknowledged write, and health says so", async () => {
  await using machine = await SmallDiskMachine.start();
  await using hub = await machine.serve();
  const acknowledged = [];
  for (let count = 0;; count++) {
    assert.ok(count < 1_000, "The disk never filled");
    const input = noteWrite(`${count} ${"words and more ".repeat(3_000)}end`);
    const { status, reply } = await post(`${hub.url}/api/progress`, input);
    if (status === 503) break;
    assert.equal(reply.saved, true, reply.message);
    acknowledged.push(input.content);
  }
  assert.ok(acknowledged.length > 10);
  assert.equal(await health(hub), "503 store_failed");
  await hub.stop();
  assertKept(await machine.copyData(), acknowledged);
});

const FAULTS: Record<string, [cause: string, cure: string, message: RegExp]> = {
  "a full disk": [FILL, FREE, /free space|Free some disk space/],
  "a read-only file system": ['mount -o remount,bind,ro "$1"', 'mount -o remount,bind,rw "$1"', /writable/],
  "a read-only folder": ['chmod 500 "$1"', 'chmod 700 "$1"', /writable/],
  "a read-only file": ['chmod 400 "$1/hub.sqlite3"', 'chmod 600 "$1/hub.sqlite3"', /writable/],
};

for (const [what, [cause, cure, message]] of Object.entries(FAULTS)) {
  Deno.test(`${what} fails a save with its cause, and all is well once that is put right`, async () => {
    await using machine = await SmallDiskMachine.start();
    const { thread_id } = await machine.json(["add", "Fix login redirect"]);
    await machine.json(["save", thread_id, "Before"]);
    await machine.administer(cause);
    const before = await machine.administer(CHECKSUM);

    const { code, stdout, stderr } = await machine.run(["save", thread_id, "Refused"]);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, message);
    // A Hub may refuse to start. If it does start, it must not look well.
    const hub = await machine.serve().catch((error: Error) => assert.match(error.message, message));
    if (hub) assert.equal(await health(hub).finally(hub.stop), "503 store_failed");
    assert.equal(await machine.administer(CHECKSUM), before);

    await machine.administer(cure);
    await machine.json(["save", thread_id, "After"]);
    assertKept(await machine.copyData(), ["Before", "After"]);
  });
}
