import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import assert from "node:assert/strict";
import { Machine, OWNER_TOKEN } from "../support/program.ts";
import { restartableHub } from "../support/restartable_hub.ts";
import { stdioServer } from "../support/stdio_server.ts";

Deno.test("the SDK's own client works against /mcp, and the server stops cleanly", async () => {
  using machine = new Machine();
  await using hub = await machine.serve();
  const client = new Client({ name: "test", version: "0" });
  const requestInit = { headers: { authorization: `Bearer ${OWNER_TOKEN}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${hub.url}/mcp`), { requestInit }));
  assert.equal((await client.listTools()).tools.length, 11);
  await client.callTool({
    name: "upsert_progress",
    arguments: { workspace_path: "/src/app", title: "Work", resume_step: "Open a.ts" },
  });
  const digest = await client.callTool({ name: "session_digest", arguments: { project_slug: "app" } });
  assert.match(JSON.stringify(digest.structuredContent), /"resume_step":"Open a\.ts"/);
  assert.equal((await client.callTool({ name: "get_thread", arguments: {} })).isError, true);
  await client.close();
  assert.equal((await hub.stop()).code, 0);
  assert.doesNotMatch(hub.log(), new RegExp(OWNER_TOKEN));
});

Deno.test("four mcp-stdio processes that start and write together lose nothing", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  const written = await Promise.all([0, 1, 2, 3].map(async (process) => {
    await using server = await stdioServer(machine, { cwd });
    const notes = Array.from({ length: 50 }, (_, n) => `note ${process}.${n}`);
    await Promise.all(notes.map((content) => server.call("upsert_progress", { title: "Shared", content })));
    return notes;
  }));
  const { notes } = await machine.json(["show", "--limit", "200"], { cwd });
  assert.deepEqual(notes.map(({ content }: { content: string }) => content).sort(), written.flat().sort());
  assert.equal((await machine.json(["list"])).total, 1);
});

Deno.test("with a Hub that hangs, mcp-stdio lists its tools, gives up, and never uses the local database", async () => {
  using machine = new Machine();
  using silent = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const env = { ADHD_HUB_URL: `http://127.0.0.1:${silent.addr.port}`, ADHD_HUB_AUTH_TOKEN: OWNER_TOKEN };
  await using server = await stdioServer(machine, { env });
  assert.equal((await server.request("tools/list")).tools.length, 18);
  const [read, write, brief] = await Promise.all([
    server.attempt("session_digest"),
    server.call("upsert_progress", { title: "Work" }),
    machine.run(["brief"], { env }),
  ]);
  assert.deepEqual([read.isError, read.structuredContent.error], [true, "hub_unavailable"]);
  assert.deepEqual([write.saved, write.queued], [false, true]);
  assert.match(brief.stdout, /The Hub is unavailable/);
  assert.throws(() => Deno.statSync(`${machine.dataDir}/hub.sqlite3`), Deno.errors.NotFound);
});

Deno.test("a cloud sandbox keeps nothing on its own disk", async () => {
  using machine = new Machine();
  await using hub = await restartableHub(machine, { env: { ADHD_HUB_DATA_DIR: `${machine.home}/hub` } });
  await hub.stop();
  for (const env of [{}, hub.clientEnv]) {
    await using server = await stdioServer(machine, { env: { ...env, CLAUDE_CODE_REMOTE: "true" } });
    assert.equal(
      (await server.attempt("upsert_progress", { title: "Work" })).structuredContent.error,
      "hub_unavailable",
    );
  }
  assert.throws(() => Deno.statSync(machine.dataDir), Deno.errors.NotFound);
});

Deno.test("clones, worktrees and subfolders are one project; a namesake is another", async () => {
  using machine = new Machine();
  const slugAt = async (cwd: string) => (await machine.json(["add", "Work"], { cwd })).project_slug;
  for (
    const [name, remotes] of [["app", ["git@example.com:o/app.git", "https://me:hunter2@example.com/o/app"]], [
      "tool",
      [],
    ]] as const
  ) {
    const main = await machine.repository(name, remotes[0]);
    const [clone, worktree] = [`${main}-clone`, `${main}-worktree`];
    await machine.git(machine.home, "clone", "-q", main, clone);
    if (remotes[1]) await machine.git(clone, "remote", "set-url", "origin", remotes[1]);
    await machine.git(main, "worktree", "add", "-q", "-b", "side", worktree);
    Deno.mkdirSync(`${worktree}/sub folder`);
    for (const cwd of [`${worktree}/sub folder`, clone, main]) assert.equal(await slugAt(cwd), name, cwd);
  }
  assert.equal(await slugAt(await machine.repository("elsewhere/app", "https://example.com/other/app")), "other-app");
  assert.doesNotMatch((await machine.run(["export"])).stdout, /hunter2/);
});
