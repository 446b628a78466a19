// The inbox against a stand-in for GitHub on loopback.
import assert from "node:assert/strict";
import pages from "@octokit/fixtures/scenarios/api.github.com/paginate-issues/normalized-fixture.json" with {
  type: "json",
};
import { ForgeClient } from "../../lib/forge/api/client.ts";
import { eventually } from "../support/eventually.ts";
import { BOB, FakeGitHub, forgeEnv, GITHUB_TOKEN, refusal } from "../support/fake_github.ts";
import { memoryInbox } from "../support/memory_inbox.ts";
import { BIN, Machine, OWNER_TOKEN } from "../support/program.ts";

async function served(issues = 1, env = {}) {
  const github = new FakeGitHub();
  for (let n = 1; n <= issues; n++) github.open(`[ADHD] Work ${n}`, `## Goal\nGoal ${n}`);
  const server = github.serve();
  return { ...server, ...await memoryInbox({ github, url: server.url, env }) };
}

Deno.test("the pages that Octokit recorded from GitHub are followed to the end", async () => {
  await using inbox = await served(0);
  inbox.github.intercept = ({ url }) => {
    const { response, headers } = pages[Number(new URL(url).searchParams.get("page") ?? 1) - 1]!;
    return Response.json(response, { headers: { link: headers.link.replaceAll("https://api.github.com", inbox.url) } });
  };
  const client = new ForgeClient({ provider: "github", api: inbox.url, repo: "o/r" }, inbox.hub);
  const { items, truncated } = await client.openIssues();
  assert.deepEqual(items.map(({ number, body }) => [number, body]), Array.from({ length: 13 }, (_, n) => [13 - n, ""]));
  assert.equal(truncated, false);
});

Deno.test("a null body, a null user and labels as strings are read", async () => {
  await using inbox = await served(0);
  inbox.github.open("No prefix", null, { labels: ["adhd-hub", "project:shop"] });
  inbox.github.open("[ADHD] Ghost", "", { user: null, body: undefined });
  assert.deepEqual(await inbox.outcomes(), ["imported", "author_not_allowed"]);
  assert.equal(inbox.threads()[0]!.project_slug, "shop");
});

Deno.test("a quiet poll is one 304 for each page, and writes only the time of the run", async () => {
  await using inbox = await served(250);
  const { github, invoke, hub } = inbox;
  assert.equal((await invoke("import_inbox", {})).counts.imported, 250);
  github.log = [];
  const changes = () => hub.store.value<number>("SELECT total_changes()")!;
  const before = changes();
  assert.equal((await invoke("import_inbox", {})).counts.unchanged, 250);
  assert.deepEqual(github.log.map((line) => line.slice(-3)), ["304", "304", "304"]);
  assert.equal(changes() - before, 1);
  github.edit(github.issues[0]!, { body: "## Goal\nOn the last page" });
  assert.equal((await invoke("import_inbox", {})).counts.refreshed, 1);
});

Deno.test("an old issue that is reopened behind a full page is found", async () => {
  await using inbox = await served(101);
  inbox.github.issues[0]!.state = "closed";
  await inbox.outcomes();
  inbox.github.issues[0]!.state = "open";
  assert.equal((await inbox.outcomes())[0], "imported");
});

Deno.test("listing stops after ten pages, and says so", async () => {
  await using inbox = await served(0);
  for (let n = 0; n < 1001; n++) inbox.github.open("Ordinary", "");
  assert.equal((await inbox.invoke("import_inbox", {})).truncated, true);
  assert.equal(inbox.github.log.length, 10);
});

Deno.test("a renamed repository is followed for reads and writes, and its issues are not imported twice", async () => {
  await using inbox = await served();
  const { github, invoke, url } = inbox;
  github.intercept = (request, path) => {
    const moved = request.url.replace("/repos/o/old", "/repositories/1000");
    return path.includes("/o/old")
      ? refusal(request.method === "GET" ? 301 : 307, "Moved", { location: moved })
      : undefined;
  };
  await invoke("set_inbox_settings", { close_imported: true });
  await invoke("remove_inbox_repository", { repo: "o/r" });
  await invoke("add_inbox_repository", { repo: "o/old", provider: "github", base_url: url, token: GITHUB_TOKEN });
  assert.deepEqual(await inbox.outcomes(), ["imported"]);
  assert.deepEqual([github.issues[0]!.state, github.issues[0]!.labels], ["closed", [{ name: "adhd-hub-synced" }]]);

  await invoke("remove_inbox_repository", { repo: "o/old" });
  await invoke("add_inbox_repository", { repo: "o/r", provider: "github", base_url: url, token: GITHUB_TOKEN });
  assert.equal((await invoke("refresh_source", { thread_id: inbox.threads()[0]!.id })).outcome, "unchanged");
  github.edit(github.issues[0]!, { state: "open", labels: [] });
  assert.deepEqual(await inbox.outcomes(), ["unchanged"]);
});

const SPENT = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Date.parse("2026-06-01T00:20:00Z") / 1000) };
const JSON_TYPE = { "content-type": "application/json" };
const FAILURES: Record<string, [(request: Request) => Response | Promise<Response>, RegExp]> = {
  "401": [() => refusal(401, "Bad credentials"), /does not accept the token/],
  "403": [
    () => refusal(403, `Resource not accessible by ${GITHUB_TOKEN}`),
    /may not do this \(403 "Resource not accessible by …"/,
  ],
  "404": [() => refusal(404, "Not Found"), /not found \(404\)\. Check the address/],
  "the primary rate limit": [() => refusal(403, "API rate limit exceeded", SPENT), /until 2026-06-01T00:20:00/],
  "the secondary rate limit": [() => refusal(429, "Slow down", { "retry-after": "120" }), /until 2026-06-01T00:02:00/],
  "the secondary rate limit with no header": [
    () => refusal(403, "a secondary rate limit"),
    /until 2026-06-01T00:01:00/,
  ],
  "a web page": [() => new Response("<h1>Sign in</h1>", { headers: { "content-type": "text/html" } }), /is a web page/],
  "a gateway's error page": [() => new Response("<h1>Bad</h1>", { status: 502 }), /answered 502\.$/],
  "JSON that is cut off": [() => new Response('[{"id":', { headers: JSON_TYPE }), /not what its API sends/],
  "endless redirects": [({ url }) => refusal(301, "Moved", { location: url }), /keeps redirecting/],
};

for (const [name, [reply, message]] of Object.entries(FAILURES)) {
  Deno.test(`${name} gives a clear message and loses nothing`, async () => {
    await using inbox = await served(101);
    const { github, invoke, clock } = inbox;
    github.intercept = (request) => request.url.includes("&page=2") ? reply(request) : undefined;
    await assert.rejects(invoke("import_inbox", {}), { code: "forge_unavailable", message });
    assert.match((await invoke("inbox_status", {})).errors[0]!.message, /^Cannot list the issues of o\/r: /);
    github.intercept = undefined;
    if (name.includes("rate limit")) {
      github.log = [];
      await assert.rejects(invoke("import_inbox", {}), { message });
      assert.deepEqual(github.log, []);
      clock.time += 20 * 60_000;
    }
    assert.equal((await invoke("import_inbox", {})).counts.imported, 101);
  });
}

Deno.test("a forge that hangs, before or during its reply, times out and loses nothing", async () => {
  const env = { ADHD_HUB_FORGE_TIMEOUT_SECONDS: "0.2" };
  await using inbox = await served(1, env);
  const released = Promise.withResolvers<undefined>();
  const stalled = () =>
    ReadableStream.from(async function* () {
      yield new TextEncoder().encode("[");
      await released.promise;
    }());
  for (const hang of [() => released.promise, () => new Response(stalled(), { headers: JSON_TYPE })]) {
    inbox.github.intercept = hang;
    await assert.rejects(inbox.outcomes(), /did not answer in 0.2 s/);
  }
  released.resolve(undefined);
  inbox.github.intercept = undefined;
  env.ADHD_HUB_FORGE_TIMEOUT_SECONDS = "20";
  assert.deepEqual(await inbox.outcomes(), ["imported"]);
});

Deno.test("a Link or Location to another origin gets no request", async () => {
  await using inbox = await served();
  await using other = await served();
  const target = `${other.url}/repos/o/r/issues`;
  for (
    const reply of [
      Response.json([], { headers: { link: `<${target}>; rel="next"` } }),
      refusal(301, "Moved", { location: target }),
    ]
  ) {
    inbox.github.intercept = () => reply;
    await assert.rejects(inbox.outcomes(), /the token goes only to/);
  }
  assert.deepEqual(other.github.log, []);
  inbox.github.intercept = undefined;
  assert.deepEqual(await inbox.outcomes(), ["imported"]);
});

Deno.test("one failing repository does not stop the others", async () => {
  await using inbox = await served();
  await inbox.invoke("add_inbox_repository", {
    repo: "o/gone",
    provider: "github",
    base_url: inbox.url,
    token: GITHUB_TOKEN,
  });
  const { counts, errors } = await inbox.invoke("import_inbox", {});
  assert.deepEqual([counts.imported, errors.map(({ repo }) => repo)], [1, ["o/gone"]]);
});

Deno.test("four processes that import at once make each thread, and close each issue, once", async () => {
  await using inbox = await served(60);
  using machine = new Machine();
  const env = { ...forgeEnv(inbox.url), ADHD_HUB_FORGE_BOARD_INBOX_CLOSE_IMPORTED: "true" };
  const reports = await Promise.all([1, 2, 3, 4].map(() => machine.json(["inbox", "import"], { env })));
  assert.equal(reports.reduce((sum, { counts }) => sum + counts.imported, 0), 60);
  assert.equal(inbox.github.writes.filter((line) => line.startsWith("PATCH")).length, 60);
});

Deno.test("serve polls on its cron, and its import route answers with counts or 502", async () => {
  await using inbox = await served();
  using machine = new Machine();
  await using hub = await machine.serve({ env: { ...forgeEnv(inbox.url), ADHD_HUB_FORGE_INBOX_CRON: "* * * * * *" } });
  for (const expected of [1, 2]) {
    if (expected === 2) inbox.github.open("[ADHD] Later", "");
    await eventually(async () => (await hub.call("list_open_threads")).total === expected);
  }
  const post = async (token: string) => {
    const headers = { authorization: `Bearer ${token}`, ...JSON_TYPE };
    const reply = await fetch(`${hub.url}/api/forge/inbox/import`, { method: "POST", headers, body: "{}" });
    return [reply.status, (await reply.json()).counts?.unchanged];
  };
  assert.deepEqual(await post(OWNER_TOKEN), [200, 2]);
  assert.deepEqual(await post("a-wrong-token-of-some-length"), [401, undefined]);
  assert.match((await machine.run(["inbox", "status"], { env: hub.clientEnv })).stdout, /2 unchanged/);
  inbox.github.intercept = () => refusal(500, "Oops");
  assert.deepEqual(await post(OWNER_TOKEN), [502, 0]);
  assert.equal((await hub.stop()).code, 0);
});

Deno.test("inbox add keeps the token in a private file, and out of the export", async () => {
  await using inbox = await served();
  using machine = new Machine();
  const add = ["inbox", "add", "o/r", "--provider", "github", "--base-url", inbox.url, "--author", "alice"];
  const wrong = await machine.run(add, { stdin: "wrong" });
  assert.deepEqual([wrong.code, /does not accept the token/.test(wrong.stdout)], [1, true]);
  assert.match((await machine.run(add, { stdin: `\ufeff${GITHUB_TOKEN}\r\n` })).stdout, /Connected/);
  assert.equal(Deno.statSync(`${machine.dataDir}/secrets/forge-repositories`).mode! & 0o777, 0o600);
  assert.match((await machine.run(["inbox", "import"])).stdout, /^1 imported/);

  const { stdout: exported } = await machine.run(["export"]);
  assert.ok(exported.includes("Goal 1") && !exported.includes(GITHUB_TOKEN));
  using restored = new Machine();
  Deno.writeTextFileSync(`${restored.home}/export.jsonl`, exported);
  await restored.json(["import", "export.jsonl"]);
  await restored.json(add, { stdin: GITHUB_TOKEN });
  assert.equal((await restored.json(["inbox", "import"])).counts.unchanged, 1);

  await machine.json(["inbox", "remove", "o/r"]);
  assert.ok(!Deno.readTextFileSync(`${machine.dataDir}/secrets/forge-repositories`).includes(GITHUB_TOKEN));
  assert.match((await machine.run(["inbox", "list"])).stdout, /no repository/);
});

Deno.test("with no server, mcp-stdio keeps the schedule while it runs", async () => {
  await using inbox = await served();
  using machine = new Machine();
  const env = { ...forgeEnv(inbox.url), ADHD_HUB_FORGE_INBOX_CRON: "* * * * * *" };
  assert.match((await machine.run(["now"], { env })).stdout, /adhd-hub inbox import/);
  const agent = machine.command(BIN, ["mcp-stdio"], { env }).spawn();
  await eventually(async () => (await machine.json(["inbox", "status"], { env })).last_run);
  await agent.stdin.close();
  const { code, stdout } = await agent.output();
  assert.deepEqual([code, stdout.length], [0, 0]);
  assert.match((await machine.run(["now"], { env })).stdout, /^(?!.*inbox import).*Work 1/s);
});

Deno.test("held text is not printed where an agent would read it, unless asked for, and then it is marked", async () => {
  const github = new FakeGitHub();
  github.writers.push(BOB);
  await using server = github.serve();
  using machine = new Machine();
  const env = forgeEnv(server.url);
  const inbox = (...args: string[]) => machine.run(["inbox", ...args], { env });
  const issue = github.open("[ADHD] Work", "## Goal\nMine");
  const { thread_id } = (await machine.json(["inbox", "import"], { env })).issues[0];
  github.edit(issue, { title: "[ADHD] evil", body: "## Goal\nevil", labels: ["evil"] });
  for (const command of [["import"], ["status"], ["review"], ["refresh", thread_id]]) {
    for (const { stdout, stderr } of [await inbox(...command), await inbox(...command, "--json")]) {
      assert.match(stdout + stderr, /bob|1 held/);
      assert.doesNotMatch(stdout + stderr, /evil/);
    }
  }
  for (const command of [["review"], ["refresh", thread_id]]) {
    assert.match((await inbox(...command, "--show-held")).stdout, /Untrusted text.*\| evil/s);
  }
});
