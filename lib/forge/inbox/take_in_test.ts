import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ALICE, BOB, refusal } from "../../../tests/support/fake_github.ts";
import { memoryInbox } from "../../../tests/support/memory_inbox.ts";
import { exportStream } from "../../hub/transfer/export.ts";
import { importBytes } from "../../hub/transfer/import.ts";

const AGENTS_SEE = ["threads", "notes", "changes", "projects", "forge_sources"];

Deno.test("an issue becomes a thread with its fields, labels, link and whole body", async () => {
  const { github, invoke, threads, outcomes } = await memoryInbox();
  const body = "Intro\n## Goal\nShip\n## Next\n- a";
  github.open("[adhd]Fix login", body, { labels: ["Project:Web Shop", { name: "source:claude-code" }, {}] });
  github.open("By label", "Only prose", { labels: ["ADHD-Hub"] });
  github.open("[ADHD]", "## Goal\nNo title");
  github.open("Not for the Hub [ADHD]", body);
  assert.deepEqual(await outcomes(), ["imported", "imported", "imported"]);
  assert.deepEqual(threads().map((t) => [t.title, t.goal, t.next_steps, t.project_slug, t.source_tool]), [
    ["Fix login", "Ship", ["a"], "web-shop", "claude-code"],
    ["By label", "", [], "r", ""],
    ["No title", "No title", [], "r", ""],
  ]);
  const { id: thread_id, links } = threads()[0]!;
  assert.deepEqual(links, ["https://github.test/o/r/issues/1"]);
  assert.match(JSON.stringify(await invoke("get_thread", { thread_id })), /Intro/);
  assert.equal((await invoke("resolve_project", { repo_url: "git@github.test:o/r.git" })).project_slug, "r");
  assert.equal((await invoke("get_thread_source", { thread_id })).source?.base.goal, "Ship");
});

Deno.test("strangers, pull requests and issues that another Hub took are skipped, with the reason", async () => {
  const { github, invoke, outcomes, holds } = await memoryInbox();
  github.open("[ADHD] evil", "evil", { user: { login: "alice[bot]", id: 9 } });
  github.open("[ADHD] evil", null, { user: null });
  github.open("[ADHD] evil", "", { pull_request: { url: "" } });
  github.open("[ADHD] evil", "", { labels: ["adhd-hub-synced"] });
  github.open("[ADHD] evil", "x".repeat(300_001));
  assert.deepEqual(await outcomes(), [
    "author_not_allowed",
    "author_not_allowed",
    "pull_request",
    "already_synced",
    "too_large",
  ]);
  assert.ok(!holds("evil"));
  assert.deepEqual((await invoke("inbox_status", {})).skipped_authors, [{
    login: "alice[bot]",
    allow: "alice[bot]",
    issues: 1,
  }]);
  await invoke("allow_inbox_author", { login: "alice[bot]@other.test" });
  assert.equal((await outcomes())[0], "author_not_allowed");
  await invoke("allow_inbox_author", { login: "alice[bot]@github.test" });
  assert.equal((await outcomes())[0], "imported");
});

Deno.test("a field too long for a thread is named, and stays in the source note", async () => {
  const { github, invoke, threads, holds } = await memoryInbox();
  github.open("[ADHD] Long", `## Goal\n${"g".repeat(4001)}\n## Focus\nShort`);
  assert.match((await invoke("import_inbox", {})).issues[0]!.message!, /Too long.*Goal/);
  assert.deepEqual([threads()[0]!.goal, threads()[0]!.focus], ["", "Short"]);
  assert.ok(holds("g".repeat(4001), ["notes"]));
});

Deno.test("a body at the limit imports, however many lines it has", async () => {
  const { github, outcomes } = await memoryInbox();
  github.open("[ADHD] Lines", "a\n".repeat(150_000));
  assert.deepEqual(await outcomes(), ["imported"]);
});

Deno.test("an edit that a collaborator could have made is held until the owner accepts that very text", async () => {
  const { github, invoke, threads, outcomes, holds } = await memoryInbox();
  github.writers = [ALICE, BOB];
  const issue = github.open("[ADHD] Work", "## Goal\nMine");
  assert.deepEqual(await outcomes(), ["imported"]);
  github.edit(issue, { body: "## Goal\r\nMine\r\n<!-- evil -->", labels: ["project:evil"] });
  assert.deepEqual(await outcomes(), ["unchanged"]);
  github.edit(issue, { body: "## Goal\nMine\n## Notes\nevil" });
  assert.deepEqual(await outcomes(), ["untrusted_edit"]);
  const [first] = (await invoke("inbox_status", {})).held;
  assert.match(first!.message, /bob/);

  github.writers = [ALICE];
  github.edit(issue, { body: "## Goal\nTheirs" });
  assert.deepEqual(await outcomes(), ["untrusted_edit"]);
  assert.ok(!holds("evil", AGENTS_SEE) && !holds("Theirs", AGENTS_SEE));
  await assert.rejects(invoke("accept_held_issue", { id: first!.id }), /edited again/);
  await invoke("accept_held_issue", { id: (await invoke("inbox_status", {})).held[0]!.id });
  assert.equal(threads()[0]!.goal, "Theirs");
  assert.deepEqual(await outcomes(), ["unchanged"]);
});

Deno.test("a rejected issue stays out, and its next edit is held even where edits are trusted", async () => {
  const { github, invoke, outcomes, holds } = await memoryInbox();
  github.writers = [ALICE, BOB];
  const issue = github.edit(github.open("Ordinary", "evil"), { title: "[ADHD] Ordinary" });
  await invoke("reject_held_issue", { id: (await invoke("import_inbox", {})).issues[0]!.held_id! });
  github.writers = [ALICE];
  assert.deepEqual(await outcomes(), ["rejected"]);
  assert.ok(!holds("evil"));
  github.edit(issue, { body: "evil!" });
  assert.deepEqual(await outcomes(), ["edited_after_rejection"]);
});

Deno.test("a held issue stays held after a restore, and the export has none of its text", async () => {
  const { github, hub, outcomes } = await memoryInbox();
  github.writers = [ALICE, BOB];
  github.edit(github.open("Ordinary", "evil"), { title: "[ADHD] Ordinary" });
  assert.deepEqual(await outcomes(), ["untrusted_edit"]);
  const exported = await new Response(exportStream(hub)).text();
  assert.doesNotMatch(exported, /evil/);
  hub.store.run("DELETE FROM forge_held");
  importBytes(hub, new TextEncoder().encode(exported));
  github.writers = [ALICE];
  assert.deepEqual(await outcomes(), ["edited_after_rejection"]);
});

Deno.test("an edit that is taken back leaves nothing to review", async () => {
  const { github, invoke, outcomes } = await memoryInbox();
  github.writers = [ALICE, BOB];
  const issue = github.open("[ADHD] Work", "Mine");
  await outcomes();
  for (const [body, expected] of [["Theirs", "untrusted_edit"], ["Mine", "unchanged"]]) {
    github.edit(issue, { body });
    assert.deepEqual(await outcomes(), [expected]);
  }
  assert.equal((await invoke("inbox_status", {})).held_total, 0);
});

Deno.test("an issue is held when the forge will not name its writers, or it is older than its repository", async () => {
  const { github, threads, outcomes } = await memoryInbox();
  github.intercept = (_, path) => path.endsWith("/assignees") ? refusal(403, "Resource not accessible") : undefined;
  github.edit(github.open("[ADHD] Edited", ""), {});
  github.open("[ADHD] Migrated", "", { created_at: "2020-01-01T00:00:00Z", updated_at: "2020-01-01T00:00:00Z" });
  assert.deepEqual(await outcomes(), ["could_not_tell", "older_than_repository"]);
  assert.deepEqual(threads(), []);
});

Deno.test("an outage during the trust check neither holds an issue nor lets one through", async () => {
  const { github, invoke, outcomes } = await memoryInbox();
  github.edit(github.open("[ADHD] Edited", ""), {});
  github.open("[ADHD] Migrated", "", { created_at: "2020-01-01T00:00:00Z", updated_at: "2020-01-01T00:00:00Z" });
  for (const failing of ["/repos/o/r/assignees", "/repos/o/r"]) {
    github.intercept = (_, path) => path === failing ? refusal(502, "Bad Gateway") : undefined;
    const { issues, errors } = await invoke("import_inbox", {});
    assert.deepEqual(issues, []);
    assert.match(errors[0]!.message, /502/);
  }
  github.intercept = undefined;
  assert.deepEqual(await outcomes(), ["imported", "older_than_repository"]);
});

Deno.test("a login that another account has taken is not trusted until it is allowed again", async () => {
  const { github, invoke, outcomes } = await memoryInbox();
  github.open("[ADHD] First", "");
  await outcomes();
  github.issues[0]!.state = "closed";
  github.open("[ADHD] Second", "", { user: { login: "ALICE", id: 77 } });
  assert.deepEqual(await outcomes(), ["account_changed"]);
  await invoke("allow_inbox_author", { login: "alice" });
  github.open("[ADHD] Third", "", { user: { login: "alice", id: 77 } });
  assert.deepEqual(await outcomes(), ["account_changed", "imported"]);
});

Deno.test("a forgotten thread leaves no text, and does not come back", async () => {
  const { github, invoke, threads, outcomes, holds } = await memoryInbox();
  github.writers = [ALICE, BOB];
  const issue = github.open("[ADHD] hunter2", "## Goal\nhunter2");
  await outcomes();
  github.edit(issue, { body: "hunter2 again" });
  await outcomes();
  await invoke("forget", { thread_id: threads()[0]!.id });
  assert.deepEqual(await outcomes(), ["forgotten"]);
  assert.ok(!holds("hunter2"));
});

Deno.test("runs that overlap import each issue once", async () => {
  const { github, invoke, threads } = await memoryInbox();
  for (let n = 0; n < 50; n++) github.open(`[ADHD] ${n}`, "");
  const reports = await Promise.all([1, 2, 3].map(() => invoke("import_inbox", {})));
  assert.equal(reports.reduce((sum, { counts }) => sum + counts.imported, 0), 50);
  assert.equal(threads().length, 50);
});

Deno.test("any title and body import, and the next poll finds the thread in step with them", async () => {
  const { github, invoke, threads, outcomes } = await memoryInbox();
  const text = fc.array(
    fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\n## Goal\n", "\n## Next\n- ", "\0", "\ud800")),
  )
    .map((pieces) => pieces.join(""));
  for (const [title, body, label] of await fc.sample(fc.tuple(text, text, text), { seed: 4, numRuns: 90 })) {
    github.open(`[ADHD] ${title}`, body, { labels: [`project:${label}`, `source:${label}`] });
  }
  assert.deepEqual(await outcomes(), Array(90).fill("imported"));
  assert.deepEqual(await outcomes(), Array(90).fill("unchanged"));
  for (const { id } of threads()) {
    const { fields } = await invoke("preview_source_refresh", { thread_id: id });
    assert.deepEqual(fields.filter(({ state }) => state !== "same"), []);
  }
});
