import assert from "node:assert/strict";
import { fails, inRepository, testHub } from "../../tests/support/test_hub.ts";
import { MINUTE } from "../base/time.ts";
import { LIMITS } from "./fields.ts";

Deno.test("an omitted or null argument keeps its value, and an empty one clears it", async () => {
  const { call, start, read } = testHub();
  const thread_id = await start("Ship it", {
    goal: "Live",
    focus: "Tests",
    next_steps: ["a", " ", "b"],
    resume_step: "Open x.ts",
  });
  await call("upsert_progress", { thread_id, goal: null, title: "", unknown: 1 } as never);
  let thread = await read(thread_id);
  assert.deepEqual([thread.title, thread.goal, thread.next_steps, thread.revision], ["Ship it", "Live", ["a", "b"], 1]);
  await call("upsert_progress", { thread_id, focus: "", next_steps: [] });
  thread = await read(thread_id);
  assert.deepEqual([thread.focus, thread.next_steps, thread.resume_step], ["", [], "Open x.ts"]);
});

Deno.test("bad arguments name their field and change nothing", async () => {
  const { call, start, hub } = testHub();
  const thread_id = await start("Ship it");
  const written = () => hub.store.value("SELECT total_changes()");
  const before = written();
  const cases: [object, RegExp][] = [
    [{ next_steps: "one" }, /next_steps: expected array/],
    [{ next_steps: ["ok", 2] }, /next_steps\.1/],
    [{ goal: "x".repeat(LIMITS.field + 1) }, /goal: longer than the limit of 4000/],
    [{ content: "x".repeat(LIMITS.note + 1) }, /content: longer than/],
    [{ links: ["javascript:alert(1)"] }, /links\.0: must be an http/],
    [{ status: "paused" }, /status/],
  ];
  for (const [bad, message] of cases) {
    await fails(call("upsert_thread", { thread_id, focus: "new", ...bad }), "invalid", message);
  }
  await fails(call("pause_thread", { thread_id } as never), "invalid", /next_step: required/);
  await fails(call("pause_thread", { thread_id, next_step: "  " }), "invalid", /next_step: must not be empty/);
  await fails(call("upsert_progress", { project_slug: "--", title: "x" }), "invalid", /project_slug/);
  await fails(call("upsert_progress", { thread_id: "nope", content: "x" }), "not_found", /"nope"/);
  assert.equal(written(), before);
});

Deno.test("a call that fails half-way leaves no project behind", async () => {
  const { call } = testHub();
  await fails(
    call("upsert_progress", { project_slug: "new", title: "x", create_thread_if_missing: false }),
    "not_found",
  );
  assert.equal((await call("list_projects", {})).total, 0);
});

Deno.test("a title or goal picks a thread only when it clearly matches", async () => {
  const pairs: [stored: string, given: string, same: boolean][] = [
    ["Fix login redirect", "fix the Login redirects.", true],
    ["Réparer la connexion", "reparer la connexion", true],
    ["修复登录跳转", "修复登录跳转。", true],
    ["Fix login redirect", "Fix logout redirect", false],
    ["Fix login redirect", "Fix login", false],
    ["Convert JSON to YAML", "Convert YAML to JSON", false],
    ["Port to C++", "Port to C#", false],
    ["Upgrade to v2", "Upgrade to v3", false],
    ["修复登录跳转", "修复登出跳转", false],
    ["???", "!!!", false],
    ["Fix author page", "Fix authorization page", false],
    ["Fix production build", "Fix product build", false],
    ["Handle x > 0", "Handle x < 0", false],
    ["Fixing caches", "Fix caches", true],
  ];
  for (const [stored, given, same] of pairs) {
    for (const field of ["title", "goal"]) {
      const { call, start } = testHub();
      const id = await start("Other", { [field]: stored });
      const saved = await call("upsert_progress", { project_slug: "app", [field]: given });
      assert.equal(saved.thread_id === id, same, `${field}: ${stored} / ${given}`);
      assert.equal(saved.created_thread, !same);
    }
  }
});

Deno.test("a title does not match a finished thread, or one in another project", async () => {
  const { call, start } = testHub();
  await call("mark_done", { thread_id: await start("Release") });
  await start("Release", { project_slug: "other" });
  assert.ok((await call("upsert_progress", { project_slug: "app", title: "Release" })).created_thread);
});

Deno.test("a new thread names the one that it resembles", async () => {
  const { call, start } = testHub();
  const id = await start("Fix login redirect");
  const saved = await call("upsert_progress", { project_slug: "app", title: "Fix logout redirect loop after login" });
  assert.equal(saved.similar_thread?.thread_id, id);
  assert.equal(
    (await call("upsert_progress", { project_slug: "app", title: "Paint the shed" })).similar_thread,
    undefined,
  );
});

Deno.test("without a title: a first thread, then the only one, then a question", async () => {
  const { call, start, read } = testHub();
  const first = await call("upsert_progress", { project_slug: "app", content: "Looking at the cache\nin depth" });
  assert.equal((await read(first.thread_id)).title, "Looking at the cache");
  assert.equal((await call("upsert_progress", { project_slug: "app", content: "more" })).thread_id, first.thread_id);
  const second = await start("Second", { blocked_reason: "Waiting" });
  const { details } = await fails(
    call("upsert_progress", { project_slug: "app", content: "which?" }),
    "needs_thread_selection",
  );
  assert.deepEqual(
    (details.candidates as { thread_id: string }[]).map(({ thread_id }) => thread_id).sort(),
    [first.thread_id, second].sort(),
  );
});

Deno.test("agents on two branches never overwrite each other's thread", async () => {
  const { from, read, wait } = testHub();
  const [one, two] = [from(inRepository("one", "/src/one")), from(inRepository("two", "/src/two"))];
  const first = await one("upsert_progress", { title: "Fix tests", resume_step: "One's cue" });
  await fails(two("upsert_progress", { resume_step: "Two's cue" }), "needs_thread_selection", /branch "one"/);
  wait(MINUTE);
  const second = await two("upsert_progress", { title: "Fix tests", resume_step: "Two's cue" });
  assert.notEqual(second.thread_id, first.thread_id);
  assert.equal((await one("upsert_progress", { title: "Fix tests", content: "again" })).thread_id, first.thread_id);
  assert.equal((await read(first.thread_id)).resume_step, "One's cue");
  assert.equal((await two("session_digest", {})).items[0]?.resume_step, "Two's cue");
  assert.equal((await two("pause_thread", { thread_id: ".", next_step: "Go on" })).thread_id, second.thread_id);
});

Deno.test("a new branch in the same worktree goes on with the thread", async () => {
  const { from } = testHub();
  const { thread_id } = await from(inRepository("main"))("upsert_progress", { title: "Fix tests" });
  assert.equal((await from(inRepository("fix"))("upsert_progress", { title: "Fix tests" })).thread_id, thread_id);
});

Deno.test("a write from another project's folder leaves the thread's place alone", async () => {
  const { from, read } = testHub();
  const { thread_id } = await from({ ...inRepository(), source_tool: "codex" })("upsert_progress", { title: "Work" });
  await from({ machine: "desk", worktree: "/home/u", workspace_path: "/home/u" })("pause_thread", {
    thread_id,
    next_step: "x",
  });
  const { machine, worktree, branch, source_tool } = await read(thread_id);
  assert.deepEqual([machine, worktree, branch, source_tool], ["laptop", "/src/app", "main", "codex"]);
});

Deno.test("expected_revision fails when another writer came first", async () => {
  const { call, start, read } = testHub();
  const thread_id = await start("Work");
  await call("upsert_progress", { thread_id, focus: "A", expected_revision: 1 });
  await fails(call("upsert_progress", { thread_id, focus: "B", content: "lost?", expected_revision: 1 }), "conflict");
  await fails(call("edit_thread", { thread_id, focus: "B", expected_revision: 1 }), "conflict");
  assert.deepEqual([(await read(thread_id)).focus, (await read(thread_id)).note_count], ["A", 0]);
});

Deno.test("completion is ready only with a goal, no block, and next steps cleared by this call", async () => {
  const { call, start } = testHub();
  const thread_id = await start("Work");
  const ready = async (input: object) => (await call("upsert_progress", { thread_id, ...input })).completion;
  assert.deepEqual(await ready({ next_steps: [] }), { ready: false, reasons: ["it has no goal"] });
  assert.equal((await ready({ goal: "Done" }))?.ready, false);
  assert.deepEqual((await ready({ next_steps: [], blocked_reason: "Review" }))?.reasons, ["it is blocked"]);
  assert.deepEqual(await ready({ next_steps: [], blocked_reason: "" }), { ready: true, reasons: [] });
});

Deno.test("pausing saves and pauses; a checkpoint resumes; a vague cue gets a hint", async () => {
  const { call, start, read } = testHub();
  const thread_id = await start("Work");
  for (const next_step of ["continue", "Keep going.", "pick up where I left off"]) {
    assert.match((await call("pause_thread", { thread_id, next_step })).hint ?? "", /names a file/);
    assert.equal((await read(thread_id)).resume_step, next_step);
  }
  assert.equal(
    (await call("pause_thread", { thread_id, next_step: "Continue in auth.ts", content: "note", focus: "F" })).hint,
    undefined,
  );
  const paused = await read(thread_id);
  assert.deepEqual([paused.status, Boolean(paused.paused_at), paused.focus, paused.notes[0]?.content], [
    "open",
    true,
    "F",
    "note",
  ]);
  await call("upsert_progress", { thread_id });
  assert.equal((await read(thread_id)).paused_at, null);
});

Deno.test("finishing twice changes nothing; a note keeps it finished; a next step reopens it", async () => {
  const { call, start, read, wait } = testHub();
  const thread_id = await start("Work");
  await call("mark_done", { thread_id, note: "Shipped" });
  const once = await read(thread_id);
  wait(MINUTE);
  await call("mark_done", { thread_id, note: "Shipped" });
  assert.deepEqual(await read(thread_id), once);
  assert.equal((await call("upsert_progress", { thread_id, content: "An afterthought" })).status, "done");
  assert.equal((await call("pause_thread", { thread_id, next_step: "Fix the follow-up" })).status, "open");
  assert.equal((await read(thread_id)).finished_at, null);
});

Deno.test("a note is kept whole, and a long one can be read in capped pieces", async () => {
  const { call, start, read } = testHub();
  const content = `  ${Array.from({ length: 6_000 }, (_, n) => `w${n}`).join(" ")}\r\n`;
  const thread_id = await start("Work", { content });
  assert.equal((await read(thread_id)).notes[0]?.content, content);
  let text = "";
  for (let from_character: number | undefined = 0; from_character !== undefined;) {
    const reply = await call("get_thread", { thread_id, from_character });
    assert.ok(JSON.stringify(reply).length < 14_000);
    const note: { content: string; cut_at_character?: number } = reply.thread.notes[0]!;
    text += note.content;
    from_character = note.cut_at_character;
  }
  assert.equal(text, content);
  await call("upsert_progress", { thread_id, content: "before\0after" });
  assert.equal((await read(thread_id)).notes[0]?.content, "before\ufffdafter");
});

Deno.test("every earlier value is kept, and any change can be undone", async () => {
  const { call, start, read } = testHub();
  const thread_id = await start("Work", { resume_step: "First" });
  await call("pause_thread", { thread_id, next_step: "Second" });
  await call("edit_thread", { thread_id, title: "Renamed", project_slug: "other" });
  await call("mark_done", { thread_id });
  const { items } = await call("get_history", { thread_id });
  assert.deepEqual(items.map(({ action }) => action), ["done", "edit", "pause", "create"]);
  for (const { id } of items.slice(0, 3).reverse()) await call("undo_change", { thread_id, change_id: id });
  const { title, project_slug, resume_step, status } = await read(thread_id);
  assert.deepEqual([title, project_slug, resume_step, status], ["Work", "app", "First", "open"]);
  assert.equal((await call("undo_change", { thread_id })).status, "done");
});

Deno.test("a thread is named by the start of its id, if that is unambiguous", async () => {
  const { from, read } = testHub();
  for (const new_thread_id of ["abc1000000", "abc2000000"]) {
    await from({ new_thread_id })("add_thread", { title: new_thread_id });
  }
  assert.equal((await read("ABC2")).id, "abc2000000");
  await fails(read("abc"), "needs_thread_selection");
  await fails(read("ab"), "not_found");
});

Deno.test("under another title, a goal picks a thread only if it is specific", async () => {
  for (
    const [goal, same] of [["All tests pass", false], [
      "Expired sessions return to the page they came from",
      true,
    ]] as const
  ) {
    const { call, start } = testHub();
    const id = await start("Add CSV export", { goal });
    assert.equal(
      (await call("upsert_progress", { project_slug: "app", title: "Migrate to Postgres", goal })).thread_id === id,
      same,
    );
  }
});

Deno.test("a detached worktree is a branch of its own, and a detached head in the same one is not", async () => {
  const { from, read } = testHub();
  const { thread_id } = await from(inRepository())("upsert_progress", { title: "Work" });
  const detached = (worktree: string) => from({ ...inRepository("", worktree), branch: undefined });
  await fails(detached("/src/w1")("upsert_progress", { resume_step: "x" }), "needs_thread_selection");
  await fails(detached("/src/w1")("mark_done", { thread_id: "." }), "needs_thread_selection");
  await detached("/src/app")("upsert_progress", { resume_step: "Bisecting" });
  assert.deepEqual([(await read(thread_id)).resume_step, (await read(thread_id)).branch], ["Bisecting", "main"]);
});

Deno.test("a sibling tool's argument names work, and any other is named as ignored", async () => {
  const { call, start, read } = testHub();
  const thread_id = await start("Two\nlines");
  const saved = await call("upsert_progress", { thread_id, note: "One", next_step: "Cue", details: "Lost" } as never);
  assert.deepEqual(Reflect.get(saved, "ignored_arguments"), ["details"]);
  assert.ok(!("ignored_arguments" in await call("mark_done", { thread_id, content: "Two" } as never)));
  const { title, resume_step, notes } = await read(thread_id);
  assert.deepEqual([title, resume_step, notes.map(({ content }) => content)], ["Two lines", "Cue", ["Two", "One"]]);
});

Deno.test("undo does not reach past a note, and erasing a note erases a title taken from it", async () => {
  const { call, read, wait, hub } = testHub();
  const { thread_id } = await call("upsert_progress", { content: "the key is zqxsecret" });
  wait(MINUTE);
  await call("upsert_progress", { thread_id, content: "A wrong note" });
  await fails(call("undo_change", { thread_id }), "invalid", /last thing saved was a note/);
  await call("forget", { thread_id, note_id: (await read(thread_id)).notes[1]!.id });
  const tables = ["threads", "changes", "search_words", "thread_wordings"];
  assert.doesNotMatch(JSON.stringify(tables.map((table) => hub.store.all(`SELECT * FROM ${table}`))), /zqx/);
});
