import assert from "node:assert/strict";
import { cursorPayloads, hubResult } from "../tests/support/hook_payloads.ts";
import { APP, MemoryGuard } from "../tests/support/memory_guard.ts";

const agent = cursorPayloads(APP);

Deno.test("Cursor: a denial is in both messages, and only preToolUse passes with allow", async () => {
  const guard = new MemoryGuard({}, "cursor");
  const { permission, agent_message, user_message } = JSON.parse(await guard.answer(agent.write().before));
  assert.deepEqual([permission, user_message], ["deny", agent_message]);
  const { before, after } = agent.shell("# look\nls");
  assert.equal(await guard.answer(before), '{"permission":"allow"}');
  for (const payload of [after, agent.stop(), agent.event("preCompact")]) {
    assert.equal(await guard.answer(payload), "{}");
  }
});

Deno.test("Cursor: a redacted cloud result counts unless it is an error; an unmarked one needs the server's name", async () => {
  const guard = new MemoryGuard({}, "cursor");
  await guard.run(agent.call("MCP:upsert_progress", {}, { redacted: true, isError: true }));
  await guard.run(agent.call("MCP:upsert_progress", {}, { content: [{ type: "text", text: "ok" }] }));
  assert.equal(guard.phase(), "not_required");
  await guard.run(agent.call("MCP:upsert_progress", {}, { redacted: true }));
  assert.equal(guard.phase(), "active");
  const named = {
    tool_name: "pause_thread",
    tool_input: "{}",
    mcp_server_name: "adhd-hub",
    result_json: '{"ok":true}',
  };
  await guard.send(agent.event("afterMCPExecution", named));
  assert.equal(guard.phase(), "paused");
});

Deno.test("Cursor: a warning waits for an event whose answer is read", async () => {
  const guard = new MemoryGuard({}, "cursor");
  const queued = { saved: false, queued: true };
  const result_json = JSON.stringify(hubResult(queued));
  await guard.send(
    agent.event("afterMCPExecution", { tool_name: "pause_thread", mcp_server_name: "hub", result_json }),
  );
  assert.match((await guard.run(agent.hub("pause_thread", queued))).remind!, /^Tell the user: .*not on the Hub yet/);
});

Deno.test("Cursor: an edit keeps the size that it had against the disk before it ran", async () => {
  const guard = new MemoryGuard({}, "cursor");
  guard.files["a.ts"] = "teh\nb\nc\n";
  for (const [content, mutations] of [["the\nb\nc\n", 0], ["x\ny\nz\n", 1]] as const) {
    const { before, after } = agent.write("a.ts", content);
    if (mutations) await guard.run(agent.hub("resolve_project"));
    assert.deepEqual(await guard.send(before), {});
    guard.files["a.ts"] = content;
    await guard.send(after);
    assert.equal(guard.session().mutations, mutations);
  }
});

Deno.test("Cursor: a failed shell command is not counted, and an aborted turn may stop", async () => {
  const guard = new MemoryGuard({}, "cursor");
  await guard.run(agent.hub("resolve_project"));
  await guard.run(agent.shell("rm a.ts", "No such file", 1));
  assert.deepEqual(await guard.send(agent.stop()), {});
  await guard.run(agent.call("Delete", { file_path: `${APP}/a.ts` }, { success: true }));
  assert.deepEqual(await guard.send(agent.stop("aborted")), {});
  assert.ok((await guard.send(agent.stop())).block);
});

Deno.test("Cursor: a subagent's edits reach its parent, by its parent's id or at its end", async () => {
  for (
    const payload of [
      cursorPayloads(APP, "child", { parent_agent_id: "c1" }).write().after,
      agent.event("subagentStop", { status: "completed", modified_files: ["src/a.ts"] }),
    ]
  ) {
    const guard = new MemoryGuard({}, "cursor");
    await guard.send(payload);
    assert.deepEqual(guard.unsaved("c1"), ["src/a.ts"]);
  }
});

Deno.test("Cursor: Claude Code's entry answers in Cursor's words, and does not repeat Cursor's own", async () => {
  const guard = new MemoryGuard();
  const { before } = agent.write();
  assert.equal(JSON.parse(await guard.answer(before)).permission, "deny");
  assert.equal(await guard.answer(before, "cursor"), '{"permission":"allow"}');
});
