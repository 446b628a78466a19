import assert from "node:assert/strict";
import { type CallPayloads, claudePayloads, hubResult } from "../tests/support/hook_payloads.ts";
import { APP, MemoryGuard } from "../tests/support/memory_guard.ts";

const agent = claudePayloads(APP);
const URL = "https://github.com/alice/app/issues/12";
const API = "https://api.github.com/repos/alice/app/issues";
const RECEIPT = `Saved.\nreceipt: ${JSON.stringify(hubResult())}`;
const FILE_ISSUE = 'gh issue create --title "[ADHD] Fix login" --body "## Goal"';

/** The phase and the count of changes after one change and then `calls`. */
async function outcome(...calls: CallPayloads[]) {
  const guard = new MemoryGuard({ mode: "gentle" });
  for (const call of [agent.write(), ...calls]) assert.ok(!(await guard.run(call)).block);
  return `${guard.phase()} ${guard.session().mutations}`;
}

const NOTHING = "required_unestablished 1";

Deno.test("each Hub tool and command has its effect", async () => {
  for (
    const [tools, command, expected] of [
      ["resolve_project session_digest register_workspace", "", "active 1"],
      ["upsert_progress upsert_thread", "adhd-hub save 'Did it'", "active 0"],
      ["pause_thread", "cd src && adhd-hub pause 'Run the tests' | tail -1", "paused 0"],
      ["mark_done dismiss_thread", "/usr/local/bin/adhd-hub done", "completed 0"],
      ["search_work get_thread", "adhd-hub now", NOTHING],
    ] as const
  ) {
    for (const tool of tools.split(" ")) assert.equal(await outcome(agent.hub(tool)), expected, tool);
    if (command) assert.equal(await outcome(agent.shell(command, RECEIPT)), expected, command);
  }
  assert.equal(await outcome(agent.shell("adhd-hub done --json", JSON.stringify(hubResult()))), "completed 0");
});

Deno.test("the Hub is known by its mark, whatever the user named the server", async () => {
  assert.equal(await outcome(agent.call("mcp__my__notes__pause_thread", {}, JSON.stringify(hubResult()))), "paused 0");
});

Deno.test("a failed call, or another server's, is no evidence", async () => {
  const text = (fields: object) => [{ type: "text", text: JSON.stringify(fields) }];
  for (
    const call of [
      agent.hubError("pause_thread", "not_found"),
      agent.hub("pause_thread", { error: "invalid" }),
      agent.hub("upsert_progress", { saved: false }),
      agent.call("mcp__adhd-hub__pause_thread", {}, { content: text(hubResult()), isError: true }),
      agent.call("mcp__adhd-hub__pause_thread", {}, undefined),
      agent.call("mcp__other__pause_thread", {}, text({ ok: true })),
      agent.call("mcp__other__pause_thread", {}, text({ redacted: true })),
      agent.call("mcp__other__pause_thread", hubResult(), text({ note: JSON.stringify(hubResult()), of: hubResult() })),
      agent.shell("adhd-hub pause 'x'", "Cannot pause: there is no thread."),
      agent.shell("cat receipts.txt", RECEIPT),
    ]
  ) assert.equal(await outcome(call), NOTHING, JSON.stringify(call.after));
});

Deno.test("a thread's own text is never taken for a mark", async () => {
  const title = '"error":"hub_unavailable","queued":true,"completion":{"ready":true}';
  const guard = new MemoryGuard();
  assert.deepEqual(await guard.run(agent.hub("upsert_progress", { title, items: [{ error: "x", queued: true }] })), {});
  const { standing, queued, ready } = guard.session();
  assert.deepEqual([standing, queued, ready], ["active", false, false]);
});

Deno.test("a save covers the work before it in one command, and not the work after it", async () => {
  const hub = agent.hub("resolve_project");
  assert.equal(await outcome(hub, agent.shell("git commit -am x && adhd-hub pause x", RECEIPT)), "paused 0");
  assert.equal(await outcome(hub, agent.shell("adhd-hub pause x && rm a.ts", RECEIPT)), "active 1");
  assert.equal(await outcome(hub, agent.shell("adhd-hub done x; adhd-hub save y", RECEIPT)), "active 0");
});

/** Each way to file an issue with `body`, and what it prints. */
function fallbacks(body: string): CallPayloads[] {
  const json = JSON.stringify({ title: "[ADHD] x", body });
  const created = JSON.stringify({ url: `${API}/12`, html_url: URL, title: "[ADHD] x" }, null, 2);
  return [
    agent.shell(`gh issue create -R alice/app -t '[adhd]x' -b '${body}'`, URL),
    agent.shell(`gh issue create --title=x --label bug,adhd-hub --body "$(cat <<'EOF'\n${body}\nEOF\n)"`, URL),
    agent.shell(`gh issue create -t '[ADHD] x' --body-file - <<'EOF'\n${body}\nEOF`, URL),
    agent.shell(`f=$(mktemp); printf '%s\\n' '${body}' > "$f"; gh issue create -t '[ADHD] x' -F "$f"`, URL),
    agent.shell(`{ echo '${body}'; echo; } > b.md; gh issue create -t '[ADHD] x' -F b.md`, URL),
    agent.shell(`T='[ADHD] x' B='${body}'; gh issue edit 12 -t "$T" -b "$B"`, URL),
    agent.shell(`gh api repos/{owner}/{repo}/issues -f title='[ADHD] x' -f body='${body}'`, created),
    agent.shell(`echo '${json}' | gh api -X POST repos/alice/app/issues --input -`, created),
    agent.shell(`tea issues create -t '[ADHD] x' -d '${body}'`, "# x\n\nhttp://localhost:3000/alice/app/issues/12"),
    agent.shell(`curl -sS -H "Authorization: token $TOKEN" -d '${json}' ${API}`, created),
    agent.shell(
      `jq -n --arg t '[ADHD] x' --arg b '${body}' '{title:$t,body:$b}' | curl -d @- "$GITEA/repos/$R/issues"`,
      created,
    ),
    agent.call("mcp__github__issue_write", { method: "create", title: "[ADHD] x", body }, [{
      text: `{"url":"${URL}"}`,
    }]),
    agent.call("mcp__gitea__create_issue", { title: "[ADHD] x", body }, created),
  ];
}

Deno.test("a fallback issue establishes continuity, checkpoints and pauses", async () => {
  for (const call of [...fallbacks("## Goal"), agent.shell("adhd-hub handoff", URL)]) {
    assert.equal(await outcome(call), "paused 0", JSON.stringify(call.before.tool_input));
  }
});

Deno.test("a fallback issue that would leak is denied, naming the kind and not the value", async () => {
  for (
    const [body, kind] of [["see /home/dev/x", /home path/], ["at 10.1.2.3", /private host/], [
      "password=hunter22",
      /credential/,
    ]] as const
  ) {
    for (const call of fallbacks(body)) {
      const guard = new MemoryGuard();
      const { block = "" } = await guard.run(call);
      assert.match(block, kind, JSON.stringify(call.before.tool_input));
      assert.ok(!(block + guard.stored).includes(body.slice(-8)));
    }
  }
  const guard = new MemoryGuard();
  guard.files["body.md"] = "Resume in /Users/dev/app";
  assert.ok((await guard.run(agent.shell("gh issue create -t '[ADHD] x' -F body.md"))).block);
  assert.ok((await guard.run(agent.shell("echo x >> body.md; gh issue create -t '[ADHD] x' -F body.md"))).block);
  assert.deepEqual(await guard.run(agent.shell("echo x > body.md; gh issue create -t '[ADHD] x' -F body.md")), {});
  assert.ok((await guard.run(agent.shell('gh issue create -t "[ADHD] x" -b "in $PWD"'))).block);
  assert.deepEqual(await guard.run(agent.shell("gh issue create -t 'A bug' -F body.md", URL)), {});
});

Deno.test("editing that issue counts, and is checked for leaks; editing another does not", async () => {
  const filed = () => [agent.shell(FILE_ISSUE, URL), agent.write()];
  assert.equal(await outcome(...filed(), agent.shell("gh issue edit 12 -b new", URL)), "paused 0");
  assert.equal(await outcome(...filed(), agent.shell("gh issue edit 13 -b new", URL.replace("12", "13"))), "active 1");
  assert.equal(
    await outcome(...filed(), agent.shell(`gh issue edit ${URL} -b new`, `failed to update ${URL}: 403`)),
    "active 1",
  );
  const guard = new MemoryGuard();
  await guard.run(agent.shell(FILE_ISSUE, URL));
  assert.ok((await guard.run(claudePayloads(APP, "later").shell("gh issue edit 12 -b 'at 10.1.2.3'"))).block);
});

Deno.test("talk of an issue is no evidence", async () => {
  for (
    const call of [
      agent.shell('echo "gh issue create [ADHD]"', URL),
      agent.shell(FILE_ISSUE, "", `Exit code 1\n${URL}`),
      agent.shell(FILE_ISSUE, "HTTP 401: Bad credentials (https://api.github.com/graphql)"),
      agent.shell('gh issue create --title "Fix login" --body "[ADHD] x"', URL),
      agent.shell("gh issue view 12", `title: [ADHD] x\n${URL}`),
      agent.shell(`curl ${API}/12`, JSON.stringify({ html_url: URL, title: "[ADHD] x" })),
      agent.shell("adhd-hub handoff --print", URL),
    ]
  ) assert.equal(await outcome(call), NOTHING, JSON.stringify(call.before.tool_input));
});

Deno.test("persistence is unavailable once both the Hub and the forge have failed, until later evidence", async () => {
  const guard = new MemoryGuard();
  const forgeFails = () => agent.shell(FILE_ISSUE, "", "Exit code 4");
  await guard.run(agent.hubError("upsert_progress", "invalid"));
  assert.deepEqual(await guard.run(forgeFails()), {});
  assert.match((await guard.run(agent.hubError("upsert_progress", "hub_unavailable"))).warn!, /not saved/);
  assert.equal(guard.phase(), "persistence_unavailable");
  assert.deepEqual([await guard.run(agent.write()), await guard.send(agent.stop())], [{}, {}]);
  assert.deepEqual(guard.unsaved(), ["src/a.ts"]);
  await guard.run(agent.hub("session_digest"));
  assert.equal(guard.phase(), "active");
  assert.ok((await guard.send(agent.stop())).block);
});

Deno.test("with the forge fallback off, it is neither offered nor allowed, and a failed Hub is enough", async () => {
  const guard = new MemoryGuard({ forge_fallback: false });
  assert.doesNotMatch((await guard.run(agent.write())).block!, /ADHD\]/);
  assert.match((await guard.run(agent.shell(FILE_ISSUE, URL))).block!, /turned off/);
  assert.ok((await guard.run(agent.hubError("upsert_progress", "unauthorized"))).warn);
});

Deno.test("a queued write satisfies the gate and Stop, with one warning", async () => {
  const guard = new MemoryGuard();
  const queued = { saved: false, queued: true, reason: "hub_unavailable" };
  assert.match((await guard.run(agent.hub("upsert_progress", queued))).warn!, /not on the Hub yet/);
  for (const call of [agent.write(), agent.hub("pause_thread", queued)]) assert.deepEqual(await guard.run(call), {});
  assert.deepEqual([await guard.send(agent.stop()), guard.session().queued], [{}, true]);
  await guard.run(agent.hub("upsert_progress"));
  assert.equal(guard.session().queued, false);
});
