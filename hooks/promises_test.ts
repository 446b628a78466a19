// The guard's promises, over random sequences of events.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MINUTE } from "../lib/base/time.ts";
import { type CallPayloads, claudePayloads } from "../tests/support/hook_payloads.ts";
import { APP, MemoryGuard } from "../tests/support/memory_guard.ts";

type Agent = ReturnType<typeof claudePayloads>;
const ISSUE = "gh issue create -t '[ADHD] x' -b y";

/** Calls that save the work so far, when they are let through. */
const SAVES: Record<string, (agent: Agent) => CallPayloads> = {
  checkpoint: (agent) => agent.hub("upsert_progress"),
  pause: (agent) => agent.hub("pause_thread"),
  queued: (agent) => agent.hub("mark_done", { saved: false, queued: true }),
  issue: (agent) => agent.shell(ISSUE, "https://github.com/alice/app/issues/1"),
};
const OTHERS: Record<string, (agent: Agent) => CallPayloads> = {
  digest: (agent) => agent.hub("session_digest"),
  typo: (agent) => agent.edit("README.md", "teh", "the"),
  hubDown: (agent) => agent.hubError("pause_thread", "hub_unavailable"),
  forgeDown: (agent) => agent.shell(ISSUE, "", "Exit code 1"),
  begin: (agent) => agent.shell("adhd-hub guard begin"),
  reset: (agent) => agent.shell("adhd-hub guard reset"),
  wayOut: (agent) => agent.shell("adhd-hub guard observe --persistence-unavailable"),
};

const configs = fc.record({
  mode: fc.constantFrom("gentle", "balanced", "strict"),
  max_stop_retries: fc.nat(3),
  checkpoint_after_mutations: fc.integer({ min: 1, max: 6 }),
});
const steps = fc.array(
  fc.record({
    action: fc.oneof(
      fc.constantFrom("write", "write", "stop"),
      fc.constantFrom(...Object.keys({ ...SAVES, ...OTHERS }), "end"),
    ),
    session: fc.constantFrom("a", "a", "b"),
    actor: fc.constantFrom("", "", "", "sub"),
    wait: fc.constantFrom(0, 0, 500, 5000, 5000, 25 * MINUTE, -MINUTE),
  }),
  { maxLength: 60, size: "max" },
);

Deno.test("no endless denial, no endless Stop loop, and no unsaved work off the record", async () => {
  await fc.assert(
    fc.asyncProperty(configs, steps, async (config, script) => {
      const guard = new MemoryGuard(config);
      const models = new Map(["a", "b"].map((id) => [id, { unsaved: new Set<string>(), followUps: 0 }]));
      for (const [index, { action, session, actor, wait }] of script.entries()) {
        const [model, agent] = [models.get(session)!, claudePayloads(APP, session, { agent_id: actor })];
        guard.now += wait;
        if (action === "write") {
          const { before, after } = agent.write(`${index}.ts`);
          // Half the time the agent insists, and must get through.
          let denials = 0;
          while ((await guard.send(before)).block && ++denials && index % 2) assert.ok(denials <= 20, "endless denial");
          if (denials && index % 2 === 0) continue;
          await guard.send(after);
          model.unsaved.add(`${index}.ts`);
        } else if (action === "stop") {
          const { block } = await guard.send(claudePayloads(APP, session).stop());
          model.followUps = block ? model.followUps + 1 : 0;
          assert.ok(model.followUps <= config.max_stop_retries, "endless Stop loop");
        } else if (action === "end") {
          await guard.send(agent.event("SessionEnd"));
        } else {
          const { block } = await guard.run((SAVES[action] ?? OTHERS[action]!)(agent));
          assert.ok(!block || action === "typo", `${action} was denied`);
          if (SAVES[action]) model.unsaved.clear();
        }
        for (const [id, { unsaved }] of models) {
          for (const file of unsaved) assert.ok(guard.unsaved(id).includes(file), `${file} is off the record`);
        }
      }
    }),
    { seed: 2027, numRuns: 250 },
  );
});
