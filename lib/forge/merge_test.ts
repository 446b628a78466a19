import assert from "node:assert/strict";
import type { SourceFields } from "./fields.ts";
import { compare, merge, type Resolution } from "./merge.ts";

const BASE: SourceFields = { title: "T", goal: "G", focus: "F", next_steps: ["a"], resume_step: "R" };

function merged(hub: Partial<SourceFields>, forge: Partial<SourceFields>, resolution?: Resolution) {
  return merge(compare(BASE, { ...BASE, ...hub }, { ...BASE, ...forge }), resolution);
}

Deno.test("a change on one side wins, and the same change on both is no conflict", () => {
  const forge = { focus: "forge", next_steps: [] };
  assert.deepEqual(merged({ goal: "hub", next_steps: [] }, forge), {
    changes: { focus: "forge" },
    base: { ...BASE, ...forge },
    conflicts: [],
  });
});

Deno.test("a field in conflict keeps the Hub's value and its base, and the others still apply", () => {
  assert.deepEqual(merged({ goal: "hub" }, { goal: "forge", focus: "forge" }), {
    changes: { focus: "forge" },
    base: { ...BASE, focus: "forge" },
    conflicts: ["goal"],
  });
});

Deno.test("a title follows the issue only until it is changed on the Hub", () => {
  assert.deepEqual(merged({}, { title: "forge" }).changes, { title: "forge" });
  const { changes, conflicts } = merged({ title: "hub" }, { title: "forge" });
  assert.deepEqual([changes, conflicts], [{}, []]);
});

Deno.test("each resolution settles a conflict and moves the base to the forge's values", () => {
  const hub = { goal: "hub", resume_step: "only hub" };
  const forge = { goal: "forge", focus: "only forge" };
  const expected: [Resolution, Partial<SourceFields>][] = [
    [{ choice: "forge" }, forge],
    [{ choice: "hub" }, {}],
    [{ choice: "manual", values: { goal: "" } }, { goal: "", focus: "only forge" }],
  ];
  for (const [resolution, changes] of expected) {
    assert.deepEqual(merged(hub, forge, resolution), { changes, base: { ...BASE, ...forge }, conflicts: [] });
  }
});
