import assert from "node:assert/strict";
import { readBody } from "../../lib/forge/body/read_body.ts";
import { writeBody } from "../../lib/forge/body/write_body.ts";
import { BOB, FakeGitHub, GITHUB_TOKEN, refusal } from "../support/fake_github.ts";
import { Machine } from "../support/program.ts";

/** A cloud sandbox with a clone whose remote is a stand-in for GitHub. */
async function sandbox() {
  const github = new FakeGitHub();
  const server = github.serve();
  const machine = new Machine();
  const cwd = await machine.repository("app", `${server.url}/o/r.git`);
  const env = {
    ADHD_HUB_FORGE_PROVIDER: "github",
    ADHD_HUB_FORGE_BASE_URL: server.url,
    ADHD_HUB_FORGE_TOKEN: GITHUB_TOKEN,
  };
  return {
    github,
    machine,
    cwd,
    url: server.url,
    handoff: (...args: string[]) => machine.run(["handoff", ...args], { cwd, env }),
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      machine[Symbol.dispose]();
    },
  };
}

Deno.test("handoff files an issue, prints its URL, and updates it the next time", async () => {
  await using box = await sandbox();
  const { github, handoff } = box;
  const first = await handoff("Fix", "login", "--goal", "Ship", "--next", "a", "--next", "b", "--source", "codex");
  assert.equal(first.stdout, "https://github.test/o/r/issues/1\n");
  const issue = github.issues[0]!;
  assert.deepEqual([issue.title, issue.labels], ["[ADHD] Fix login", ["adhd-hub", "source:codex"]]);

  github.edit(issue, { state: "closed" });
  assert.equal((await handoff("--resume", "Open a.ts", "--next", "")).stdout, first.stdout);
  assert.deepEqual([issue.state, readBody(issue.body!)], ["open", {
    goal: "Ship",
    next_steps: [],
    resume_step: "Open a.ts",
  }]);
  assert.equal((await handoff("Fix the login", "--goal", "Ship")).stdout, first.stdout);
  assert.match((await handoff("Fix logout", "--goal", "Other")).stdout, /issues\/2\n/);
  assert.match((await handoff("Fix logout", "--goal", "Other", "--new")).stdout, /issues\/3\n/);
});

Deno.test("a fresh clone finds its account's earlier handoff, and leaves other issues alone", async () => {
  await using box = await sandbox();
  const { github, handoff } = box;
  github.open("[ADHD] Work", writeBody({ goal: "Mine" }));
  github.open("[ADHD] Work", writeBody({ goal: "A look-alike" }), { user: BOB });
  github.open("[ADHD] Work", "A long tracker");
  assert.match((await handoff("[adhd] work", "--focus", "Tests")).stdout, /issues\/1\n/);
  assert.match((await handoff("--issue", "3", "--focus", "Tests")).stderr, /not a handoff/);
  assert.equal(github.writes.length, 1);
});

Deno.test("handoff goes on without labels when it may not set them", async () => {
  await using box = await sandbox();
  box.github.intercept = async (request) =>
    (await request.clone().text()).includes('"labels"')
      ? refusal(403, "Resource not accessible by integration")
      : undefined;
  const { code, stderr } = await box.handoff("Work", "--goal", "Ship", "--project", "shop");
  assert.deepEqual([code, box.github.issues.length], [0, 1]);
  assert.match(stderr, /has no adhd-hub, project:shop/);
});

Deno.test("a failed handoff prints no URL, and is not sent twice", async () => {
  await using box = await sandbox();
  box.github.intercept = ({ method }) => method === "POST" ? refusal(502, "Bad Gateway") : undefined;
  const { code, stdout, stderr } = await box.handoff("Work", "--goal", "Ship");
  assert.deepEqual([code, stdout, box.github.writes.length], [1, "", 1]);
  assert.match(stderr, /Cannot open an issue in o\/r/);
});

Deno.test("handoff sends nothing with a leak, with no token, with --print, or when forge_fallback is off", async () => {
  await using box = await sandbox();
  const { github, handoff, machine, cwd } = box;
  for (const extra of [[], ["--print"]]) {
    const { code, stdout, stderr } = await handoff("Work", "--resume", "Open /home/alice/a.ts", ...extra);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /^(?!.*alice).*Resume holds an absolute home path/);
  }
  assert.match((await machine.run(["handoff", "Work", "--goal", "Ship"], { cwd })).stderr, /there is no token for 127/);
  assert.equal(
    (await handoff("Work", "--goal", "Ship", "--print")).stdout,
    `[ADHD] Work\n\n${writeBody({ goal: "Ship" })}`,
  );
  assert.match((await handoff("Work", "--goal", `Use ${GITHUB_TOKEN}`, "--new")).stderr, /holds the forge token/);
  Deno.writeTextFileSync(`${cwd}/adhd-hub.toml`, "[continuity_guard]\nforge_fallback = false\n");
  assert.match((await handoff("Work", "--goal", "Ship")).stderr, /forge_fallback is off/);
  assert.deepEqual(github.log, []);
});

Deno.test("handoff asks gh for a token when the environment has none", async () => {
  await using box = await sandbox();
  const { machine, cwd, url } = box;
  const script = `#!/bin/sh\n[ "$*" = "auth token --hostname ${new URL(url).host}" ] && echo ${GITHUB_TOKEN}\n`;
  Deno.writeTextFileSync(`${machine.home}/gh`, script, { mode: 0o755 });
  const env = { ADHD_HUB_FORGE_PROVIDER: "github", ADHD_HUB_FORGE_BASE_URL: url, PATH: machine.home };
  assert.equal((await machine.json(["handoff", "Work", "--goal", "Ship"], { cwd, env })).number, 1);
});
