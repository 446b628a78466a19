import assert from "node:assert/strict";
import { BOB, refusal } from "../../../tests/support/fake_github.ts";
import { memoryInbox } from "../../../tests/support/memory_inbox.ts";

async function withIssue(settings: { close_imported?: true; status_mirror?: true }) {
  const inbox = await memoryInbox();
  await inbox.invoke("set_inbox_settings", settings);
  return { ...inbox, issue: inbox.github.open("[ADHD] Work", "## Goal\nShip") };
}

Deno.test("a failed close is retried, and a reopened issue is not closed again", async () => {
  const { github, invoke, issue, threads } = await withIssue({ close_imported: true });
  github.intercept = ({ method }) => method === "PATCH" ? refusal(500, "Oops") : undefined;
  assert.match((await invoke("import_inbox", {})).errors[0]!.message, /Cannot close issue 1 of o\/r.*500/);
  assert.equal(threads().length, 1);
  assert.equal((await invoke("inbox_status", {})).errors.length, 1);

  github.intercept = ({ method }) => method === "POST" ? Response.json([]) : undefined;
  assert.match((await invoke("import_inbox", {})).errors[0]!.message, /did not add "adhd-hub-synced"/);
  assert.equal(issue.state, "closed");

  github.intercept = undefined;
  github.edit(issue, { state: "open" });
  await invoke("import_inbox", {});
  assert.deepEqual([issue.state, issue.labels], ["open", [{ name: "adhd-hub-synced" }]]);
  assert.deepEqual((await invoke("inbox_status", {})).errors, []);
});

Deno.test("an edit made just before the close is not lost", async () => {
  const { github, issue, threads, outcomes } = await withIssue({ close_imported: true });
  github.intercept = ({ method }) => void (method === "PATCH" && github.edit(issue, { body: "## Goal\nLate" }));
  await outcomes();
  assert.deepEqual([issue.state, threads()[0]!.goal], ["closed", "Late"]);
});

Deno.test("the mirror is one comment, edited in place, made again if deleted, and free of leaks", async () => {
  const { github, invoke, issue, threads, outcomes } = await withIssue({ status_mirror: true });
  await Promise.all([outcomes(), outcomes()]);
  const thread_id = threads()[0]!.id;
  await invoke("pause_thread", { thread_id, next_step: "Open /home/alice/app/a.ts", focus: "Tests" });
  assert.deepEqual(await outcomes(), ["unchanged"]);
  await outcomes();
  assert.deepEqual(github.writes.map((line) => line.split(" ")[0]), ["POST", "PATCH"]);
  assert.equal(
    github.comments[0]!.body,
    "<!-- adhd-hub:status -->\n\n**Status on the Hub:** paused\n\n## Goal\nShip\n\n## Focus\nTests\n\n" +
      "## Resume\n(Left out: it holds an absolute home path.)",
  );
  github.comments = [];
  await invoke("mark_done", { thread_id });
  await outcomes();
  assert.match(github.comments[0]!.body, /Hub:\*\* done/);
  assert.deepEqual([issue.state, issue.body], ["open", "## Goal\nShip"]);
});

Deno.test("a status comment whose reply was lost is found again, and a look-alike is left alone", async () => {
  const { github, invoke, threads, outcomes } = await withIssue({ status_mirror: true });
  const lookAlike = { id: 999, number: 1, body: "<!-- adhd-hub:status -->\n\nMine", user: BOB };
  github.comments.push({ ...lookAlike });
  github.intercept = async (request) => {
    if (request.method !== "POST") return;
    github.intercept = undefined;
    await github.fetch(request);
    throw new TypeError("connection reset");
  };
  assert.match((await invoke("import_inbox", {})).errors[0]!.message, /Cannot comment/);
  await invoke("mark_done", { thread_id: threads()[0]!.id });
  await outcomes();
  assert.equal(github.comments.length, 2);
  assert.deepEqual(github.comments[0], lookAlike);
  assert.match(github.comments[1]!.body, /Hub:\*\* done/);
});

Deno.test("a deleted issue is reported once", async () => {
  const { github, invoke } = await withIssue({ close_imported: true, status_mirror: true });
  github.intercept = (_, path) => path.endsWith("/issues/1") ? refusal(410, "This issue was deleted") : undefined;
  assert.match((await invoke("import_inbox", {})).errors[0]!.message, /deleted/);
  assert.deepEqual((await invoke("import_inbox", {})).errors, []);
});
