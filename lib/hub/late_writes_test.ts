import assert from "node:assert/strict";
import { fails, inRepository, testHub } from "../../tests/support/test_hub.ts";
import { HOUR, MINUTE } from "../base/time.ts";

const late = (request_id: string, queued_ms: number, new_thread_id?: string) => ({
  ...inRepository(),
  request_id,
  queued_ms,
  new_thread_id,
});

Deno.test("a request that is sent twice counts once, even after its thread was erased", async () => {
  const { from, call, read } = testHub();
  const send = () =>
    from(late("r1", 0))("upsert_progress", { title: "Work", content: "secret", force_new_thread: true });
  const { thread_id } = await send();
  assert.equal((await send()).thread_id, thread_id);
  assert.equal((await read(thread_id)).note_count, 1);
  await fails(from(late("r1", 0))("upsert_progress", { title: "Other work" }), "conflict");
  await call("forget", { thread_id });
  await send();
  assert.equal((await call("list_threads", { status: "all" })).total, 0);
});

Deno.test("a late write keeps newer fields, applies the rest, and turns what lost into a note", async () => {
  const { from, call, start, read, wait } = testHub();
  const thread_id = await start("Work");
  wait(HOUR);
  await call("upsert_progress", { thread_id, resume_step: "Newer cue" });
  wait(MINUTE);
  await from(late("r1", 30 * MINUTE))("pause_thread", {
    thread_id,
    next_step: "Older cue",
    focus: "Offline focus",
    content: "Offline note",
  });
  const thread = await read(thread_id);
  assert.deepEqual([thread.resume_step, thread.focus, thread.paused_at], ["Newer cue", "Offline focus", null]);
  assert.deepEqual(thread.notes.map(({ kind }) => kind).sort(), ["late", "progress"]);
  assert.match(thread.notes.find(({ kind }) => kind === "late")!.content, /Resume: Older cue/);
});

Deno.test("a late completion does not close a thread that was worked on since", async () => {
  const { from, call, start, read, wait } = testHub();
  for (const since of [{ focus: "More to do" }, { content: "Only a note" }]) {
    const thread_id = await start("Work");
    wait(HOUR);
    await call("upsert_progress", { thread_id, ...since });
    await from(late(thread_id, 30 * MINUTE))("mark_done", { thread_id });
    const thread = await read(thread_id);
    assert.equal(thread.status, "open");
    assert.ok(thread.notes.some(({ content }) => /Status: done/.test(content)));
  }
});

Deno.test("one outbox's writes apply in order, even when their ages arrive out of order", async () => {
  const { from, start, read, wait } = testHub();
  const thread_id = await start("Work");
  wait(HOUR);
  await from(late("r1", MINUTE))("upsert_progress", { thread_id, resume_step: "First" });
  await from(late("r2", MINUTE + 5))("pause_thread", { thread_id, next_step: "Second" });
  const thread = await read(thread_id);
  assert.deepEqual([thread.resume_step, Boolean(thread.paused_at), thread.note_count], ["Second", true, 0]);
});

Deno.test("an id made offline leads to the thread that the work went to", async () => {
  const { from, read, wait } = testHub();
  const { thread_id } = await from(inRepository())("upsert_progress", { title: "Work" });
  wait(HOUR);
  await from(late("r1", MINUTE, "0ff1111111"))("upsert_progress", { title: "Work" });
  await from(late("r2", MINUTE))("pause_thread", { thread_id: "0ff111", next_step: "Cue" });
  assert.equal((await read(thread_id)).resume_step, "Cue");
  assert.equal(
    (await from(late("r3", MINUTE, "0ff2222222"))("upsert_progress", { title: "Else" })).thread_id,
    "0ff2222222",
  );
});

Deno.test("a late write with no clear thread gets one of its own, so nothing is lost", async () => {
  const { from, start, read } = testHub();
  await start("One");
  await start("Two");
  const unclear = await from(late("r1", 0))("upsert_progress", { project_slug: "app", content: "Which?" });
  assert.equal((await read(unclear.thread_id)).notes[0]?.content, "Which?");
  await from(late("r2", 0))("pause_thread", { thread_id: "zzzzzzzzzz", next_step: "Lost cue" });
  assert.equal((await read("zzzzzzzzzz")).resume_step, "Lost cue");
  await fails(from(late("r3", 0))("mark_done", { thread_id: "yyyyyy" }), "not_found");
});
