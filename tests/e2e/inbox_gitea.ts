// The inbox against a real Gitea.
import assert from "node:assert/strict";
import { sleep } from "../../lib/base/sleep.ts";
import { eventually } from "../support/eventually.ts";
import { startGitea } from "../support/gitea.ts";
import { Machine } from "../support/program.ts";

type Gitea = Awaited<ReturnType<typeof startGitea>>;

/** Gitea counts whole seconds, and an edit in an issue's first two cannot be told from its creation. */
const letIssuesSettle = () => sleep(2000);

/** A served Hub whose inbox reads a new repository, and allows alice. */
async function inboxOn(gitea: Gitea, name: string, { shared = false, token = gitea.tokens.alice } = {}) {
  const repo = await gitea.repository(name, { shared });
  const machine = new Machine();
  const inbox = (...args: string[]) => machine.json(["inbox", ...args]);
  await machine.json(["inbox", "add", repo.url, "--author", "ALICE"], { stdin: token });
  // No poll falls due, so each import is the test's own.
  const env = { ADHD_HUB_FORGE_INBOX_CRON: "0 0 29 2 *" };
  const hub = await machine.serve({ env });
  return {
    repo,
    machine,
    hub,
    inbox,
    outcomes: async () =>
      (await inbox("import")).issues.map((row: Record<string, string>) => row.reason ?? row.outcome),
    thread: async (thread_id: string) => (await hub.call("get_thread", { thread_id })).thread,
    total: async () => (await hub.call("list_open_threads")).total,
    async [Symbol.asyncDispose]() {
      await hub.stop();
      machine[Symbol.dispose]();
    },
  };
}

async function handoffToConflict(gitea: Gitea) {
  await using place = await inboxOn(gitea, "app");
  const { repo, hub, inbox, outcomes, thread } = place;
  using sandbox = new Machine();
  const cwd = await sandbox.repository("app", `${repo.url}.git`);
  const env = { ADHD_HUB_FORGE_BASE_URL: gitea.url, ADHD_HUB_FORGE_TOKEN: gitea.tokens.alice };
  const handoff = async (...args: string[]) =>
    (await sandbox.json(["handoff", "Fix login", ...args], { cwd, env })).url;

  assert.equal(
    await handoff("--goal", "Ship", "--next", "a", "--resume", "Open a.ts", "--source", "codex"),
    `${repo.url}/issues/1`,
  );
  const { thread_id } = (await inbox("import")).issues[0];
  const { title, goal, next_steps, resume_step, source_tool, project_slug } = await thread(thread_id);
  assert.deepEqual([title, goal, next_steps, resume_step, source_tool, project_slug], [
    "Fix login",
    "Ship",
    ["a"],
    "Open a.ts",
    "codex",
    "app",
  ]);

  await letIssuesSettle();
  assert.equal(await handoff("--focus", "Tests"), `${repo.url}/issues/1`);
  assert.deepEqual(await outcomes(), ["refreshed"]);
  assert.equal((await thread(thread_id)).focus, "Tests");

  const resolutions = [[["--forge"], "Forge 0"], [["--hub"], "Hub 1"], [["--goal", "Both"], "Both"]] as const;
  for (const [round, [choice, expected]] of resolutions.entries()) {
    await hub.call("upsert_progress", { thread_id, goal: `Hub ${round}` });
    await repo.edit(1, { body: `## Goal\r\nForge ${round}\r\n` });
    assert.deepEqual(await outcomes(), ["conflict"]);
    assert.equal((await thread(thread_id)).source_state, "conflict");
    await inbox("resolve", thread_id, "--seen", (await inbox("refresh", thread_id)).version, ...choice);
    const settled = await thread(thread_id);
    assert.deepEqual([settled.goal, settled.focus, Boolean(settled.source_state)], [expected, "Tests", false]);
    assert.deepEqual(await outcomes(), ["unchanged"]);
  }

  await repo.edit(1, { body: "## Resume\nAfter closing", state: "closed" });
  assert.deepEqual(await outcomes(), []);
  await inbox("refresh", thread_id, "--apply");
  const refreshed = await thread(thread_id);
  assert.deepEqual([refreshed.resume_step, refreshed.status, (await repo.issue(1)).state], [
    "After closing",
    "open",
    "closed",
  ]);
}

async function closeOnImport(gitea: Gitea) {
  await using place = await inboxOn(gitea, "many", { token: await gitea.newToken("alice", "write:issue") });
  const { repo, inbox } = place;
  await inbox("set", "--close-imported", "on");
  for (let n = 1; n <= 120; n++) await repo.open(`[ADHD] Work ${n}`, `## Goal\nGoal ${n}`);
  // Writes to the old name are redirected.
  await gitea.api("alice", "PATCH", repo.path, { name: "renamed" });
  const { counts, errors } = await inbox("import");
  assert.deepEqual([counts, errors], [{ imported: 120, refreshed: 0, unchanged: 0, needs_review: 0, skipped: 0 }, []]);
  assert.equal(await place.total(), 120);
  const get = (path: string) => gitea.api("alice", "GET", `/repos/alice/renamed${path}`);
  assert.deepEqual(await get("/issues?state=open"), []);
  const labels = await get("/labels");
  assert.equal(labels.length, 1);
  assert.equal((await get("/issues?state=closed&labels=adhd-hub-synced&limit=50&page=3")).length, 20);
}

async function handoffFromFreshClones(gitea: Gitea) {
  const repo = await gitea.repository("fresh", { shared: true });
  const handoff = async (user: "alice" | "mallory") => {
    using sandbox = new Machine();
    const cwd = await sandbox.repository("fresh", repo.url);
    const env = { GITEA_SERVER_URL: gitea.url, GITEA_TOKEN: await gitea.newToken(user, "write:issue") };
    return (await sandbox.json(["handoff", "Fix login", "--goal", "Ship"], { cwd, env })).number;
  };
  assert.deepEqual([await handoff("alice"), await handoff("mallory"), await handoff("alice")], [1, 2, 1]);
}

async function webhookAndMirror(gitea: Gitea) {
  await using place = await inboxOn(gitea, "hooked");
  const { repo, hub, inbox } = place;
  const { secret } = await inbox("webhook");
  const config = { url: `${hub.url}/api/forge/webhook`, content_type: "json", secret };
  await gitea.api("alice", "POST", `${repo.path}/hooks`, { type: "gitea", active: true, events: ["issues"], config });
  await repo.open("[ADHD] At once", "## Goal\nFast");
  const opened = performance.now();
  await eventually(async () => await place.total() === 1);
  const took = performance.now() - opened;
  assert.ok(took < 1000, `The webhook's import took ${took} ms`);

  await inbox("set", "--status-mirror", "on");
  const { thread_id } = (await inbox("import")).issues[0];
  await hub.call("pause_thread", { thread_id, next_step: "Open b.ts" });
  await eventually(async () => {
    await inbox("import");
    return (await inbox("comments", thread_id)).comments[0]?.body.includes("Open b.ts");
  });
  assert.equal((await inbox("comments", thread_id)).comments.length, 1);
}

async function strangers(gitea: Gitea) {
  await using place = await inboxOn(gitea, "shared", { shared: true });
  const { repo, machine, inbox, outcomes } = place;
  await repo.open("[ADHD] Linked", "## Goal\nMine");
  await inbox("set", "--authors", "");
  const closed = await machine.run(["inbox", "import"]);
  assert.match(closed.stdout, /^0 imported.*Inbox authors is empty/s);
  await inbox("allow", "alice");
  assert.deepEqual(await outcomes(), ["imported"]);

  await repo.open("[ADHD] Rewritten", "## Goal\nMine");
  await repo.open("Retitled", "## Goal\nMine");
  await repo.open("[ADHD] evil", "## Goal\nevil", "mallory");
  await gitea.api("alice", "POST", `${repo.path}/contents/a.txt`, { content: "YQ==", new_branch: "change" });
  await gitea.api("alice", "POST", `${repo.path}/pulls`, {
    title: "[ADHD] evil",
    body: "evil",
    head: "change",
    base: "main",
  });
  await letIssuesSettle();
  await repo.edit(1, { body: "## Goal\nevil" }, "bob");
  await repo.edit(2, { body: "## Goal\nevil" }, "bob");
  await repo.edit(3, { title: "[ADHD] evil" }, "bob");
  assert.deepEqual(await outcomes(), ["untrusted_edit", "untrusted_edit", "untrusted_edit", "author_not_allowed"]);
  assert.equal(await place.total(), 1);
  assert.doesNotMatch((await machine.run(["export"])).stdout, /evil/);

  const { held } = await inbox("review");
  await inbox("reject", held[0].id);
  await inbox("accept", held[1].id);
  assert.deepEqual(await outcomes(), ["rejected", "unchanged", "untrusted_edit", "author_not_allowed"]);

  const cwd = await machine.repository("clone", repo.url);
  const env = { ADHD_HUB_FORGE_BASE_URL: gitea.url, ADHD_HUB_FORGE_TOKEN: gitea.tokens.mallory };
  assert.deepEqual((await machine.json(["handoff", "No labels", "--goal", "Ship"], { cwd, env })).labels, []);
}

Deno.test("the inbox on a real Gitea", async (t) => {
  await using gitea = await startGitea();
  await t.step(
    "a handoff is imported and refreshed, and each resolution settles a conflict",
    () => handoffToConflict(gitea),
  );
  await t.step("a token for issues alone finds its own earlier handoff", () => handoffFromFreshClones(gitea));
  await t.step("120 issues import with close-on-import, and none is skipped", () => closeOnImport(gitea));
  await t.step("a webhook imports within a second, and the mirror is one comment", () => webhookAndMirror(gitea));
  await t.step(
    "outsiders, pull requests, an empty allowlist and a collaborator's edits reach no thread",
    () => strangers(gitea),
  );
});
