import assert from "node:assert/strict";
import * as fc from "fast-check";
import claude from "../tests/fixtures/hook_payloads/claude.json" with { type: "json" };
import codex from "../tests/fixtures/hook_payloads/codex.json" with { type: "json" };
import gemini from "../tests/fixtures/hook_payloads/gemini.json" with { type: "json" };
import { cursorPayloads } from "../tests/support/hook_payloads.ts";
import { APP, MemoryGuard } from "../tests/support/memory_guard.ts";
import { dialectNamed } from "./dialects.ts";

type Payloads = Record<string, Record<string, unknown>>;
const CAPTURED: Record<string, Payloads> = { claude, codex, gemini };

/** What each captured payload does to a new session, by the end of its name. All others do nothing. */
const EFFECTS: Record<string, Record<string, RegExp>> = {
  claude: {
    denied: /^PreToolUse-(.*write|bash-redirect)$/,
    counted: /^PostToolUse-(.*write|bash-redirect)$/,
    established: /^PostToolUse-.*mcp(-structured|-text-only)?$/,
    hubFailed: /^PostToolUseFailure-mcp-server-down/,
  },
  codex: {
    denied: /^PreToolUse-(?!.*failing).*patch/,
    counted: /^PostToolUse-.*patch/,
    established: /^PostToolUse-.*mcp/,
    hubFailed: /^$/,
  },
  gemini: {
    denied: /^BeforeTool-write/,
    counted: /^AfterTool-write/,
    established: /^AfterTool-mcp-(structured|text-only)/,
    hubFailed: /^AfterTool-mcp-server-down/,
  },
};

for (const [adapter, payloads] of Object.entries(CAPTURED)) {
  Deno.test(`${adapter}: every captured payload has its effect, and its matcher lets it through`, async () => {
    for (const [name, payload] of Object.entries(payloads)) {
      const guard = new MemoryGuard({}, adapter);
      const denied = Boolean((await guard.send(payload)).block);
      const { mutations, evidence, hubFailed = false } = guard.session() ?? {};
      const effects = { denied, counted: mutations === 1, established: evidence === "hub", hubFailed };
      const expected = Object.entries(EFFECTS[adapter]!).map(([effect, names]) => [effect, names.test(name)]);
      assert.deepEqual(effects, Object.fromEntries(expected), name);
      const subscribed = dialectNamed(adapter)!.subscriptions.some(({ event, matcher = "" }) =>
        event === payload.hook_event_name && new RegExp(matcher).test(String(payload.tool_name))
      );
      if (Object.values(effects).includes(true)) assert.ok(subscribed, name);
      if (/-read/.test(name)) assert.ok(!subscribed, name);
    }
  });
}

Deno.test("each agent is denied and sent back in the form that it obeys", async () => {
  const reason = { decision: "", reason: "" };
  const denial = { hookSpecificOutput: { hookEventName: "", permissionDecision: "", permissionDecisionReason: "" } };
  const context = { hookSpecificOutput: { hookEventName: "", additionalContext: "" } };
  for (
    const [adapter, work, stop, denied, sentBack] of [
      ["claude", "ToolUse-write", "Stop-first", denial, context],
      ["codex", "ToolUse-apply-patch-add", "Stop-first", denial, reason],
      ["gemini", "Tool-write", "AfterAgent-first", reason, reason],
    ] as const
  ) {
    const guard = new MemoryGuard({}, adapter);
    const shape = async (name: string) =>
      JSON.parse(
        await guard.answer({ ...CAPTURED[adapter]![name], session_id: "s" }),
        (_, v) => typeof v === "string" ? "" : v,
      );
    const [before, after] = adapter === "gemini" ? ["Before", "After"] : ["Pre", "Post"];
    assert.deepEqual([await shape(before + work), await shape(after + work), await shape(stop)], [
      denied,
      {},
      sentBack,
    ]);
  }
});

Deno.test("Gemini: a command runs in its dir_path, and its exit code and a Hub's error code are read", async () => {
  const guard = new MemoryGuard({ mode: "gentle" }, "gemini");
  const tool_input = { command: "rm a.ts", dir_path: "sub" };
  await guard.send({ ...gemini["AfterTool-shell-nonzero"], session_id: "s", tool_input });
  assert.deepEqual(guard.unsaved(), []);
  assert.ok((await guard.send({ ...gemini["AfterTool-shell-success"], session_id: "s", tool_input })).remind);
  assert.deepEqual(guard.unsaved(), ["sub/a.ts"]);
  const quoted = JSON.stringify(JSON.stringify('{"hub":"adhd-hub","error":"store_failed"}').slice(1, -1)).slice(1, -1);
  await guard.send(JSON.stringify(gemini["AfterTool-mcp-iserror"]).replaceAll("No such thread: nope", quoted));
  assert.ok(guard.session().hubFailed);
});

Deno.test("a payload with any field replaced by any JSON is still judged, and never approves", async () => {
  const cursor = cursorPayloads(APP);
  const calls = [cursor.write(), cursor.shell("rm a"), cursor.hub("pause_thread")].flatMap(Object.values);
  const all = Object.entries({ ...CAPTURED, cursor: { ...[...calls, cursor.stop()] } })
    .flatMap(([adapter, payloads]) => Object.values(payloads).map((payload) => ({ adapter, payload })));
  const guards = new Map(all.map(({ adapter }) => [adapter, new MemoryGuard({}, adapter)]));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...all), fc.nat(25), fc.jsonValue(), async ({ adapter, payload }, place, junk) => {
      let index = 0;
      const input = JSON.stringify(
        payload,
        (key, value) => key && key !== "hook_event_name" && index++ === place ? junk : value,
      );
      const guard = guards.get(adapter)!;
      const answer = await guard.answer(input);
      assert.deepEqual(guard.failures, []);
      if (adapter !== "cursor") assert.doesNotMatch(answer, /allow|approve/);
    }),
    { seed: 11, numRuns: 1500 },
  );
});

Deno.test("input cut off anywhere passes, in its event's own way once that is known", async () => {
  const whole = JSON.stringify(cursorPayloads(APP).write().before);
  for (let length = 0; length < whole.length; length++) {
    const input = whole.slice(0, length);
    assert.equal(
      await new MemoryGuard().answer(input),
      input.includes('"preToolUse"') ? '{"permission":"allow"}' : "{}",
    );
  }
});
