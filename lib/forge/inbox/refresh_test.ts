import assert from "node:assert/strict";
import { ALICE, BOB, refusal } from "../../../tests/support/fake_github.ts";
import { memoryInbox } from "../../../tests/support/memory_inbox.ts";

async function imported() {
  const inbox = await memoryInbox();
  const issue = inbox.github.open("[ADHD] Work", "## Goal\nOld\n## Focus\nOld\n## Resume\nOld");
  await inbox.outcomes();
  return { ...inbox, issue, thread_id: inbox.threads()[0]!.id, thread: () => inbox.threads()[0]! };
}

async function inConflict() {
  const inbox = await imported();
  await inbox.invoke("upsert_progress", { thread_id: inbox.thread_id, goal: "Hub" });
  inbox.github.edit(inbox.issue, { body: "## Goal\nForge\n## Focus\nNew" });
  assert.deepEqual(await inbox.outcomes(), ["conflict"]);
  return inbox;
}

Deno.test("a refresh keeps status, notes, reminders and links, and writes nothing to the forge", async () => {
  const { github, invoke, issue, thread_id, thread, outcomes, holds } = await imported();
  await invoke("edit_thread", { thread_id, links: ["https://x.test/mine"] });
  await invoke("set_reminder", { thread_id, message: "My reminder", kind: "session" });
  await invoke("mark_done", { thread_id, note: "My note" });
  github.edit(issue, { title: "Renamed, with no prefix", body: "## Goal\nNew\n## Focus", labels: ["adhd-hub-synced"] });
  assert.deepEqual(await outcomes(), ["refreshed"]);
  const { title, goal, focus, resume_step, status, links } = thread();
  assert.deepEqual([title, goal, focus, resume_step], ["Renamed, with no prefix", "New", "", "Old"]);
  assert.deepEqual([status, links], ["done", ["https://x.test/mine"]]);
  assert.ok(holds("My reminder", ["reminders"]) && holds("My note", ["notes"]));
  assert.deepEqual(github.writes, []);
});

Deno.test("a conflict lasts from poll to poll, and ends when both sides agree", async () => {
  const { invoke, thread_id, thread, outcomes } = await inConflict();
  assert.deepEqual([thread().goal, thread().focus, thread().source_state], ["Hub", "New", "conflict"]);
  assert.deepEqual(await outcomes(), ["conflict"]);
  assert.equal((await invoke("inbox_status", {})).conflicts[0]?.thread_id, thread_id);
  await invoke("upsert_progress", { thread_id, goal: "Forge" });
  assert.deepEqual(await outcomes(), ["unchanged"]);
  assert.equal(thread().source_state, "");
});

Deno.test("a conflict can be seen and settled while the forge is down", async () => {
  const { github, invoke, thread_id, thread } = await inConflict();
  github.intercept = () => refusal(503, "Down");
  const { fields, version, forge_error } = await invoke("preview_source_refresh", { thread_id });
  assert.match(forge_error!, /503/);
  assert.deepEqual(fields[1], { field: "goal", previous: "Old", hub: "Hub", forge: "Forge", state: "conflict" });
  await invoke("resolve_source", { thread_id, choice: "forge", version });
  assert.deepEqual([thread().goal, thread().source_state], ["Forge", ""]);
});

Deno.test("a resolution is refused if either side changed since its preview, or a value is missing", async () => {
  const { github, invoke, issue, thread_id, thread } = await inConflict();
  github.edit(issue, { body: "## Goal\nSecond" });
  const { version, revision } = await invoke("preview_source_refresh", { thread_id });
  await assert.rejects(
    invoke("resolve_source", { thread_id, choice: "manual", values: { focus: "x" }, version }),
    /value for goal/,
  );
  await assert.rejects(
    invoke("resolve_source", { thread_id, choice: "forge", expected_revision: revision - 1 }),
    /revision/,
  );
  github.edit(issue, { body: "## Goal\nThird" });
  await assert.rejects(invoke("resolve_source", { thread_id, choice: "forge", version }), /edited after the preview/);
  assert.deepEqual([thread().goal, thread().focus, thread().source_state], ["Hub", "New", "conflict"]);
});

Deno.test("an untrusted edit reaches a thread by refresh only when the owner chose the version they saw", async () => {
  const { github, invoke, issue, thread_id, thread, outcomes, holds } = await imported();
  github.writers = [ALICE, BOB];
  github.edit(issue, { body: "## Goal\nevil" });
  assert.equal((await invoke("refresh_source", { thread_id })).reason, "untrusted_edit");
  await invoke("resolve_source", { thread_id, choice: "forge" });
  const { version, untrusted } = await invoke("preview_source_refresh", { thread_id });
  assert.equal(untrusted?.body, "## Goal\nevil");
  await invoke("resolve_source", { thread_id, choice: "hub", version });
  assert.deepEqual(await outcomes(), ["rejected"]);
  assert.ok(!holds("evil"));
  await invoke("resolve_source", { thread_id, choice: "forge", version });
  assert.equal(thread().goal, "evil");
});

Deno.test("an issue that took over the source's address is not mistaken for it", async () => {
  const { github, invoke, issue, thread_id } = await imported();
  github.edit(issue, { id: 1, body: "## Goal\nOther" });
  await assert.rejects(invoke("refresh_source", { thread_id }), /another now has its address/);
});

Deno.test("comments are shown and never stored", async () => {
  const { github, invoke, thread_id, outcomes, holds } = await imported();
  github.comments.push({ id: 1, number: 1, body: "## Goal\nevil", user: BOB });
  await outcomes();
  const { comments } = await invoke("get_source_comments", { thread_id });
  assert.deepEqual(comments.map(({ author, body }) => [author, body]), [["bob", "## Goal\nevil"]]);
  assert.ok(!holds("evil"));
});
