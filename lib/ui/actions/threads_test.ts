import assert from "node:assert/strict";
import { signedIn } from "../../../tests/support/plain_browser.ts";

async function withThread() {
  const browser = await signedIn();
  const start = { title: "Fix login", goal: "Log in", resume_step: "Open auth.ts", next_steps: ["One", "Two"] };
  const { thread_id } = await browser.invoke("upsert_progress", { ...start, source_tool: "codex" });
  const thread = () => browser.invoke("read_thread", { thread_id });
  return { ...browser, thread_id, thread, page: await browser.open(`/ui/threads/${thread_id}`) };
}

Deno.test("capture adds a thread without displacing the one being worked on", async () => {
  const { open, send, invoke } = await withThread();
  const page = await send(await open("/ui/"), "Capture", { title: "Call the bank" });
  assert.match(page.text, /Fix login.*Also open.*Call the bank.*Captured “Call the bank”/);
  assert.doesNotMatch((await open("/ui/")).text, /Captured/);
  await send(page, "Undo");
  assert.equal((await invoke("list_threads", {})).total, 1);
});

Deno.test("pause, resume, finish and undo, which leave the thread's agent alone", async () => {
  const { send, thread, page } = await withThread();
  const paused = await send(page, "Save and pause", { resume_step: "Run the test\r\nthen fix it" });
  assert.equal((await thread()).resume_step, "Run the test\nthen fix it");
  assert.ok((await thread()).paused_at);
  const resumed = await send(paused, "/resume");
  assert.equal((await thread()).paused_at, null);
  const finished = await send(resumed, "/done");
  assert.equal((await thread()).status, "done");
  await send(finished, "Undo");
  assert.partialDeepStrictEqual(await thread(), { status: "open", source_tool: "codex" });
});

Deno.test("a step is ticked by its text, wherever an agent has moved it", async () => {
  const { send, invoke, thread, thread_id, page } = await withThread();
  await invoke("upsert_progress", { thread_id, next_steps: ["Zero", "One", "Two"] });
  await send(page, "Tick: One");
  assert.deepEqual((await thread()).next_steps, ["Zero", "Two"]);
  assert.equal((await send(page, "Tick: One")).status, 409);
});

Deno.test("saving over a field that an agent changed asks first, and another field does not", async () => {
  const { send, invoke, thread, thread_id, page } = await withThread();
  await invoke("upsert_progress", { thread_id, goal: "The agent's goal" });
  await send(page, 'name="next_steps"', { next_steps: "A\r\n\r\n B " });
  const asked = await send(page, 'name="goal"', { goal: "My goal" });
  assert.equal(asked.status, 409);
  assert.match(asked.text, /My goal.*Goal is now: The agent's goal/);
  assert.partialDeepStrictEqual(await thread(), { goal: "The agent's goal", next_steps: ["A", "B"] });
  const overwrite = /name="overwrite" value="(\w+)"/.exec(asked.html)![1];
  assert.equal((await send(asked, "Replace it", { goal: "My goal", overwrite })).path, page.path);
  assert.equal((await thread()).goal, "My goal");
});

Deno.test("pausing and undoing also ask before they replace an agent's newer text", async () => {
  const { send, invoke, thread, thread_id, page } = await withThread();
  const saved = await send(page, 'aria-label="Resume"', { resume_step: "Mine" });
  await invoke("upsert_progress", { thread_id, resume_step: "Newer" });
  assert.equal((await send(saved, "Undo")).status, 409);
  assert.equal((await send(saved, "Save and pause", { resume_step: "Mine" })).status, 409);
  assert.equal((await thread()).resume_step, "Newer");
});

Deno.test("a save that changes nothing offers no undo of an earlier change", async () => {
  const { send, page } = await withThread();
  assert.doesNotMatch((await send(page, 'name="goal"', { goal: "Log in" })).html, /\/undo"/);
});

Deno.test("refused text comes back whole, with the reason in the page's words", async () => {
  const { send, page } = await withThread();
  const goal = "x".repeat(4001);
  const { status, text } = await send(page, 'name="goal"', { goal });
  assert.equal(status, 400);
  assert.ok(text.includes(`${goal} Cannot save Goal: longer than the limit of 4000 characters`));
  assert.match((await send(page, 'name="links"', { links: "javascript:alert(1)" })).text, /Cannot save Links: must be/);
});

Deno.test("history undoes any one change", async () => {
  const { open, send, invoke, thread, thread_id } = await withThread();
  await invoke("upsert_progress", { thread_id, goal: "Second" });
  await invoke("upsert_progress", { thread_id, focus: "Later work" });
  await send(await open(`/ui/threads/${thread_id}/history`), 'name="fields" value="goal"');
  assert.partialDeepStrictEqual(await thread(), { goal: "Log in", focus: "Later work" });
});

Deno.test("undoing an old change asks before it replaces what was written since", async () => {
  const { open, send, invoke, thread, thread_id, page } = await withThread();
  await send(page, "Tick: One");
  const [ticked] = (await invoke("get_history", { thread_id })).items;
  await invoke("upsert_progress", { thread_id, next_steps: ["A new plan"] });
  const asked = await send(await open(`/ui/threads/${thread_id}/history`), ticked!.id);
  assert.match(asked.text, /Next is now: A new plan/);
  assert.deepEqual((await thread()).next_steps, ["A new plan"]);
  await send(asked, "Undo it anyway", { overwrite: /name="overwrite" value="(\w+)"/.exec(asked.html)![1] });
  assert.deepEqual((await thread()).next_steps, ["One", "Two"]);
});

Deno.test("a reminder is set on a thread, shown on Now when due, and cleared with undo", async () => {
  const { open, send, page } = await withThread();
  await send(page, "Set reminder", { message: "Ask for review", due_at_iso: "", kind: "once" });
  const cleared = await send(await open("/ui/"), "Clear the reminder: Ask for review");
  assert.doesNotMatch(cleared.text, /Ask for review/);
  assert.match((await send(cleared, "Undo")).text, /Ask for review/);
});
