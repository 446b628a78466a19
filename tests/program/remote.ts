import assert from "node:assert/strict";
import { eventually } from "../support/eventually.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { BIN, Machine, OWNER_TOKEN } from "../support/program.ts";
import { restartableHub } from "../support/restartable_hub.ts";
import { stdioServer } from "../support/stdio_server.ts";

const contents = ({ notes }: { notes: { content: string }[] }) => notes.map(({ content }) => content);

Deno.test("two machines connect with one pasted token each, bring their threads, and share them", async () => {
  using host = new Machine(), laptop = new Machine(), desk = new Machine();
  await using hub = await host.serve();
  const [here, there] = [
    await laptop.repository("app", "git@example.com:o/app.git"),
    await desk.repository("work", "https://example.com/o/app"),
  ];
  await laptop.json(["save", "--title", "Made locally", "A local note"], { cwd: here });

  const refused = await laptop.run(["connect", hub.url], { stdin: "wrong-token\n" });
  assert.deepEqual([refused.code, /refused the token/.test(refused.stderr)], [1, true]);
  assert.match((await laptop.run(["connect", hub.url], { stdin: OWNER_TOKEN })).stdout, /1 local thread stayed behind/);
  assert.match(
    (await laptop.run(["connect", `${hub.url}/mcp`, "--move"], { stdin: `${OWNER_TOKEN}\r\n` })).stdout,
    /Added 1 thread, 1 note/,
  );
  assert.equal(Deno.statSync(`${laptop.dataDir}/secrets/connection`).mode! & 0o777, 0o600);

  const { stdout: token } = await laptop.run(["token", "create", "desk"]);
  assert.equal((await desk.json(["connect", hub.url, there], { stdin: token })).role, "agent");
  assert.doesNotMatch(Deno.readTextFileSync(`${there}/.mcp.json`), /127\.0\.0\.1|adhd_/);
  await desk.json(["pause", "Open b.ts"], { cwd: there });
  assert.match((await laptop.run(["now"])).stdout, /Made locally[^]*Resume +Open b\.ts/);
  assert.match((await desk.run(["export"])).stderr, /needs the owner's token/);

  await laptop.json(["token", "revoke", "desk"]);
  const revoked = await desk.run(["save", "A lost note?"], { cwd: there });
  assert.deepEqual([revoked.code, revoked.stdout], [1, ""]);
  assert.match(revoked.stderr, /refused the token/);
  await desk.json(["connect", "--local"]);
  assert.equal((await desk.json(["list"])).total, 0);
});

Deno.test("connect takes a blank ADHD_HUB_URL for unset, as every other command does", async () => {
  using host = new Machine(), laptop = new Machine();
  await using hub = await host.serve();
  const { url } = await laptop.json(["connect", hub.url], { stdin: OWNER_TOKEN, env: { ADHD_HUB_URL: " " } });
  assert.equal(url, hub.url);
});

Deno.test("work done while the Hub is down is shown, and delivered once when it is back", async () => {
  using host = new Machine(), laptop = new Machine();
  await using hub = await restartableHub(host);
  const at = { cwd: await laptop.repository(), env: hub.clientEnv };
  const old = await laptop.json(["save", "--title", "Old", "--resume", "Known cue"], at);
  await laptop.run(["now"], at);
  await laptop.run(["brief"], at);
  await hub.stop();

  await using agent = await stdioServer(laptop, at);
  const opened = await agent.call("upsert_progress", { title: "Offline", content: "First" });
  assert.deepEqual([opened.saved, opened.queued, opened.error], [false, true, undefined]);
  await agent.call("pause_thread", { thread_id: opened.thread_id, next_step: "Offline cue", content: "Second" });
  assert.equal(
    (await agent.attempt("pause_thread", { thread_id: opened.thread_id })).structuredContent.error,
    "invalid",
  );
  assert.match(
    (await laptop.run(["done", old.thread_id], at)).stdout,
    /not saved there yet[^]*receipt: .*"saved":false,"queued":true/,
  );
  assert.match(
    (await laptop.run(["now"], at)).stdout,
    /unavailable.*stood just now[^]*Known cue[^]*3 saves waiting[^]*pause: Offline cue/,
  );
  assert.match(
    (await laptop.run(["brief"], at)).stdout,
    /unavailable.*digest from just now[^]*Known cue[^]*waiting to be delivered: 3/,
  );

  await hub.restart();
  await Promise.all([agent.call("session_digest"), laptop.json(["now"], at), laptop.json(["list"], at)]);
  const thread = await hub.call("read_thread", { thread_id: opened.thread_id });
  assert.deepEqual([thread.resume_step, Boolean(thread.paused_at), contents(thread)], ["Offline cue", true, [
    "Second",
    "First",
  ]]);
  assert.equal((await hub.call("read_thread", { thread_id: old.thread_id })).status, "done");
  assert.deepEqual((await laptop.json(["now"], at)).waiting, []);
});

Deno.test("offline, now and brief know of a checkpoint made after their last digest", async () => {
  using host = new Machine(), laptop = new Machine();
  await using hub = await restartableHub(host);
  const at = { cwd: await laptop.repository(), env: hub.clientEnv };
  await laptop.json(["save", "--title", "Work", "--resume", "Old cue"], at);
  await laptop.run(["brief"], at);
  await laptop.json(["pause", "New cue"], at);
  await hub.stop();
  for (const command of ["brief", "now"]) {
    const { stdout } = await laptop.run([command], at);
    assert.match(stdout, /unavailable[^]*Work[^]*New cue/);
    assert.doesNotMatch(stdout, /Old cue/);
  }
});

Deno.test("offline, a command that names no thread means the one last saved here, or is refused", async () => {
  using host = new Machine(), laptop = new Machine();
  await using hub = await restartableHub(host);
  const at = { cwd: await laptop.repository(), env: hub.clientEnv };
  await laptop.json(["save", "--title", "Old"], at);
  await hub.stop();
  await laptop.json(["save", "--title", "New"], at);
  await laptop.json(["add", "Someday"], at);
  await laptop.json(["pause", "Cue for new"], at);
  await laptop.json(["done"], at);
  assert.match((await laptop.run(["done"], at)).stderr, /name the thread by its id/);

  await hub.restart();
  assert.match((await laptop.run(["export"], at)).stdout, /Cue for new/);
  const { items } = await hub.call("list_threads", { status: "all" });
  assert.deepEqual(
    items.map(({ title, status, resume_step }: Record<string, string>) => `${title} ${status} ${resume_step}`).sort(),
    ["New done Cue for new", "Old open ", "Someday open "],
  );
});

Deno.test("a save whose answer is lost, and whose client is then killed in mid-delivery, counts once", async () => {
  using host = new Machine(), laptop = new Machine();
  await using hub = await host.serve();
  const { thread_id } = await hub.call("add_thread", { title: "Work" });
  // Passes each request on to the Hub, then does as `afterwards` says.
  let afterwards = (_: Response): Response | Promise<Response> => new Response("Bad gateway", { status: 502 });
  await using relay = serveOnLoopback(async (request) => {
    const response = await fetch(hub.url + new URL(request.url).pathname, {
      method: "POST",
      headers: request.headers,
      body: await request.text(),
    });
    return afterwards(new Response(await response.text(), response));
  });
  const at = { env: { ...hub.clientEnv, ADHD_HUB_URL: relay.url } };
  for (const note of ["The first", "The second"]) {
    assert.equal((await laptop.json(["save", thread_id, note], at)).queued, true);
  }

  for (const deliveriesSurvived of [0, 1]) {
    const child = laptop.command(BIN, ["now"], at).spawn();
    let count = 0;
    afterwards = async (response) => {
      if (count++ < deliveriesSurvived) return response;
      child.kill("SIGKILL");
      await child.status;
      return response;
    };
    await child.stdin.close();
    assert.equal((await child.output()).signal, "SIGKILL");
  }
  afterwards = (response) => response;
  await using _agent = await stdioServer(laptop, at);
  await eventually(() => Deno.readDirSync(`${laptop.dataDir}/outbox`).next().done);
  assert.deepEqual(contents(await hub.call("read_thread", { thread_id })), ["The second", "The first"]);
});

Deno.test("a token follows neither a redirect nor HTTP_PROXY", async () => {
  using machine = new Machine();
  const seen: string[] = [];

  await using bystander = serveOnLoopback((request) => new Response(String(seen.push(request.url))));
  const elsewhere = bystander.url;
  await using redirecting = serveOnLoopback(() => Response.redirect(elsewhere, 307));
  const env = {
    ADHD_HUB_URL: redirecting.url,
    ADHD_HUB_AUTH_TOKEN: OWNER_TOKEN,
    HTTP_PROXY: elsewhere,
    ALL_PROXY: elsewhere,
  };
  assert.match((await machine.run(["list"], { env })).stderr, /redirects elsewhere/);
  assert.deepEqual(seen, []);
});

Deno.test("an export taken under write load imports whole, and exports the same again", async () => {
  using host = new Machine(), other = new Machine();
  await using hub = await host.serve();
  const write = (n: number) =>
    hub.call("add_thread", { title: `Thread ${n}`, project_slug: `p${n}`, content: "long note ".repeat(3_000) });
  for (let n = 0; n < 60; n++) await write(n);
  const file = `${host.home}/all.jsonl`;
  let exporting = true;
  const exported = host.json(["export", "-o", file], { env: hub.clientEnv }).finally(() => exporting = false);
  for (let n = 60; exporting && n < 2_000; n++) await write(n);
  await exported;
  const { added } = await other.json(["import", file]);
  assert.ok(added.threads >= 60);
  assert.deepEqual([added.notes, added.changes, added.projects], Array(3).fill(added.threads));
  const slowly = await other.exec("sh", ["-c", "adhd-hub export | { sleep 0.3; cat; }"]);
  assert.equal(slowly.stdout, Deno.readTextFileSync(file));
  assert.match((await host.run(["import", file], { env: hub.clientEnv })).stdout, /has all of this already/);
});

Deno.test("an export to a file is whole at any size", async () => {
  using machine = new Machine();
  for (const length of [10, 100_000]) {
    await machine.json(["add", "Work", "--note", "x".repeat(length)]);
    await machine.json(["export", "-o", "all.jsonl"]);
    assert.equal(Deno.readTextFileSync(`${machine.home}/all.jsonl`), (await machine.run(["export"])).stdout);
  }
  assert.equal((await machine.run(["export", "-o", "data/hub.sqlite3"])).code, 1);
});

Deno.test("serve makes a private token and a daily backup, and `forget` reaches that backup too", async () => {
  using machine = new Machine();
  const secret = "zqxsecretvalue";
  const { thread_id } = await machine.json(["add", "Keep", "--note", `token ${secret}`]);
  const other = await machine.json(["add", "Erase", "--goal", `use ${secret}`]);
  Deno.mkdirSync(`${machine.dataDir}/backups`);
  const backups = () => [...Deno.readDirSync(`${machine.dataDir}/backups`)].map(({ name }) => name).sort();
  for (let day = 1; day <= 7; day++) {
    Deno.copyFileSync(`${machine.dataDir}/hub.sqlite3`, `${machine.dataDir}/backups/daily-2020-01-0${day}.sqlite3`);
  }
  await using _hub = await machine.serve({ env: { ADHD_HUB_AUTH_TOKEN: "" } });
  await eventually(() => backups()[0] === "daily-2020-01-02.sqlite3");
  assert.equal(backups().length, 7);
  assert.equal(Deno.statSync(`${machine.dataDir}/secrets/owner-token`).mode! & 0o777, 0o600);

  const holding = async () =>
    (await machine.exec("grep", ["-rla", secret.slice(0, -2), machine.dataDir])).stdout.split("\n").filter(Boolean);
  assert.ok((await holding()).length >= 8);
  await machine.json(["forget", thread_id, "--note", (await machine.json(["show", thread_id])).notes[0].id]);
  await machine.json(["forget", other.thread_id]);
  assert.deepEqual(await holding(), []);
  assert.equal((await machine.json(["search", "keep"])).hits.length, 1);
});

Deno.test("a nudge reaches its service with its token", async () => {
  using machine = new Machine();
  const received: unknown[] = [];
  await using ntfy = serveOnLoopback(async (request) => {
    received.push([new URL(request.url).pathname, request.headers.get("authorization"), await request.text()]);
    return new Response();
  });
  await machine.json(["settings", "nudge", "ntfy", `${ntfy.url}/topic`, "--token", "--test"], {
    stdin: "tk_1\n",
  });
  assert.deepEqual(received, [["/topic", "Bearer tk_1", "This is a test from adhd-hub. Nudges will arrive here."]]);
  assert.equal((await machine.json(["settings", "nudge", "off"])).nudges, null);
});
