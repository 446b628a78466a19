import assert from "node:assert/strict";
import { VERSION } from "../../lib/base/version.ts";
import { claudePayloads } from "../support/hook_payloads.ts";
import { BIN, Machine, ROOT } from "../support/program.ts";
import { stdioServer } from "../support/stdio_server.ts";

Deno.test("every command has help, and wrong usage exits 2 with a pointer to it", async () => {
  using machine = new Machine();
  assert.equal((await machine.run(["--version"])).stdout, `adhd-hub ${VERSION}\n`);
  assert.equal(/^## (\S+)/m.exec(Deno.readTextFileSync(`${ROOT}/CHANGELOG.md`))?.[1], VERSION);
  const names = [...(await machine.run(["--help"])).stdout.matchAll(/^ {2}([a-z-]+) {2}/gm)].map((match) => match[1]!);
  assert.ok(names.length > 25);
  for (const name of names) {
    assert.match((await machine.run([name, "--help"])).stdout, new RegExp(`Usage: adhd-hub ${name} `));
  }
  const wrong = {
    nonsense: /Unknown command/,
    "now --bad": /--bad/,
    add: /Missing TITLE/,
    "list --limit x": /whole number/,
    "pause a b c": /needs quotes/,
    "token constructor": /Unknown/,
  };
  for (const [line, message] of Object.entries(wrong)) {
    const { code, stdout, stderr } = await machine.run(line.split(" "));
    assert.deepEqual([code, stdout], [2, ""], line);
    assert.match(stderr, message);
    assert.match(stderr, /--help`/);
  }
});

Deno.test("asking for help about help gives the program's help", async () => {
  using machine = new Machine();
  const expected = await machine.run(["--help"]);
  for (const line of ["help help", "help --help", "-h -h"]) {
    assert.deepEqual(await machine.run(line.split(" ")), expected);
  }
});

Deno.test("the launcher works through a symlink, in a project with broken Deno and npm files", async () => {
  using machine = new Machine();
  for (const name of ["deno.json", "package.json", "deno.lock"]) {
    Deno.writeTextFileSync(`${machine.home}/${name}`, "{ broken");
  }
  Deno.symlinkSync(BIN, `${machine.home}/link`);
  assert.match((await machine.exec(`${machine.home}/link`, ["now"])).stdout, /Nothing is unfinished/);
});

Deno.test("a day's work: save, pause, look from elsewhere, search, finish, undo", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  const say = async (...args: string[]) => (await machine.run(args, { cwd })).stdout;
  const started = await say("save", "--title", "Fix login", "--next", "Write a test", "Read auth.ts \x1b[2J");
  const id = JSON.parse(/^receipt: (.*)$/m.exec(started)![1]!).thread_id;
  assert.match(await say("pause", "Open auth.ts at line 40"), /^Paused "Fix login"/);
  assert.equal((await machine.run(["pause", id.slice(0, 4)], { cwd })).code, 2);
  for (let n = 0; n < 5; n++) await machine.json(["add", "Errand", `number ${n}`]);

  const now = (await machine.run(["now"], { cwd: "/usr" })).stdout;
  assert.match(now, /^Fix login\n.*where you left off, paused just now\n +Resume +Open auth\.ts at line 40/);
  assert.equal(now.match(/Errand/g)?.length, 3);
  assert.match(await say("search", "auth", "logn"), /Fix login/);
  assert.match(await say("show"), /Read auth\.ts \[2J/);
  assert.match(await say("list", "--limit", "2"), /and 4 more: --offset 2/);
  assert.match(await say("remind", "Call", "back"), /Call back +once · due/);
  assert.match(await say("now"), /Reminders\n.*Call back/);

  const unclear = await machine.run(["done"]);
  assert.deepEqual([unclear.code, unclear.stderr.match(/Errand|Fix login/g)?.length], [1, 6]);
  assert.match(await say("done"), /^Finished "Fix login"/);
  assert.equal((await machine.run(["done"], { cwd })).code, 1);
  assert.equal((await machine.json(["undo", id.slice(0, 5)])).status, "open");
  assert.match(await say("show", "--history"), /status: "done" -> "open"/);
  assert.match(await say("tidy", "snooze", id, "3d"), /^Back in 3 days/);
  assert.doesNotMatch(await say("now"), /Fix login/);
});

Deno.test("resume starts the agent last used in the thread's worktree, or says which machine has it", async () => {
  using machine = new Machine();
  const cwd = await machine.repository("my app");
  await using agent = await stdioServer(machine, { cwd });
  const cue = "--help; $(touch hacked) 'quoted'";
  await agent.call("upsert_progress", { title: "Work", resume_step: cue });
  Deno.writeTextFileSync(`${machine.home}/claude`, '#!/bin/sh\npwd; echo "$#"; echo "$1"\n', { mode: 0o755 });
  const { stdout } = await machine.run(["resume"], { env: { PATH: `${machine.home}:/usr/bin:/bin` } });
  assert.ok(stdout.startsWith(`${cwd}\n1\nResume the adhd-hub thread`) && stdout.includes(cue), stdout);

  await using hub = await machine.serve();
  await hub.call("upsert_progress", {
    title: "Remote",
    caller: { machine: "the-desk", worktree: "/src/x", workspace_path: "/src/x", branch: "dev" },
  });
  assert.match((await machine.run(["resume"])).stderr, /on the machine the-desk, in \/src\/x \(branch dev\)/);
});

Deno.test("files changed in a session that ended reach the brief, and `now` on another machine", async () => {
  using machine = new Machine(), other = new Machine();
  await using hub = await other.serve();
  const at = { cwd: await machine.repository(), env: hub.clientEnv };
  const agent = claudePayloads(at.cwd);
  const hook = (payload: object) =>
    machine.run(["guard", "hook", "--adapter", "claude", "."], { ...at, stdin: JSON.stringify(payload) });
  const write = agent.write("src/half.ts", "private content\n");
  for (const payload of [agent.hub("session_digest").after, write.before, write.after]) await hook(payload);
  assert.match((await machine.run(["brief"], at)).stdout, /after the last checkpoint, just now: "src\/half\.ts"/);
  assert.doesNotMatch((await other.run(["now"])).stdout, /half\.ts/);
  await hook(agent.event("SessionEnd"));
  await machine.run(["brief", "--adapter", "claude"], at);
  assert.match((await other.run(["now"])).stdout, /Changed without a checkpoint\n.*src\/half\.ts +app · main/);
  assert.doesNotMatch((await other.run(["export"])).stdout, /private content/);
  await machine.json(["save", "Picked it up"], at);
  assert.doesNotMatch((await machine.run(["brief"], at)).stdout + (await other.run(["now"])).stdout, /half\.ts/);
});

Deno.test("slips of the hand change nothing, and are explained in the command line's own words", async () => {
  using machine = new Machine();
  const { thread_id } = await machine.json(["save", "--title", "Work", "--resume", "Cue"]);
  const before = (await machine.run(["export"])).stdout;
  const slips: [string[], RegExp][] = [
    [["pause", "9je45u"], /looks like a thread's id/],
    [["forget", thread_id.slice(0, 4)], /nothing was erased/],
    [["list", "--status", "bogus"], /^Cannot use the status: /],
    [["remind", "x", "--at", "next week"], /^Cannot use --at "next week"/],
    [["save", "- bullet"], /after `--`/],
  ];
  for (const [args, message] of slips) {
    const { code, stderr } = await machine.run(args);
    assert.deepEqual([code, message.test(stderr)], [2, true], stderr);
  }
  assert.match((await machine.run(["save", "21", "--focus", "x"])).stderr, /Cannot find the thread "21"/);
  assert.equal((await machine.run(["export"])).stdout, before);
});

Deno.test("odd surroundings work, or are named: TZ, a relative data folder, a deleted folder, a bare repository", async () => {
  using machine = new Machine();
  const remind = (TZ: string) => machine.run(["remind", "x", "--at", "2027-03-01T09:00", "--json"], { env: { TZ } });
  assert.match((await remind("")).stdout, /"due_at":"2027-03-01T09:00/);
  assert.match((await remind("UTC+3")).stderr, /Cannot use TZ/);
  assert.match((await machine.run(["doctor"], { env: { ADHD_HUB_TIMEZONE: "Mars" } })).stdout, /fail +Hub .*Mars/);
  assert.match((await machine.run(["list"], { env: { ADHD_HUB_DATA_DIR: "rel" } })).stderr, /absolute path/);
  assert.match(
    (await machine.exec("sh", ["-c", "mkdir gone; cd gone; rmdir ../gone; adhd-hub now"])).stdout,
    /Nothing is unfinished/,
  );
  await machine.git(machine.home, "init", "-q", "--bare", "app.git");
  assert.match((await machine.run(["setup", "app.git"])).stderr, /bare repository/);
});
