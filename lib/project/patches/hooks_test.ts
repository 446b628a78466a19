import assert from "node:assert/strict";
import { hookEntries } from "./hooks.ts";

const ours = { type: "command", command: "adhd-hub guard hook --adapter codex ." };
const theirs = { type: "command", command: "./lint.sh && adhd-hub now" };
const patch = hookEntries(new Map([["Stop", { hooks: [ours] }]]));
const edited = (edit: (text: string) => string, hooks: object) => JSON.parse(edit(JSON.stringify({ hooks }))).hooks;

Deno.test("our entry goes after the user's, and stays where it is once it is right", () => {
  assert.deepEqual(edited(patch.add, { Stop: [{ hooks: [theirs] }] }).Stop, [{ hooks: [theirs] }, { hooks: [ours] }]);
  const text = JSON.stringify({ hooks: { Stop: [{ hooks: [ours] }, { hooks: [theirs] }] } });
  assert.equal(patch.add(text), text);
});

Deno.test("changed, repeated and retired entries of ours are replaced", () => {
  const hooks = { Retired: [{ hooks: [ours] }], Stop: [{ matcher: "x", hooks: [ours] }, { hooks: [ours, ours] }] };
  assert.deepEqual(edited(patch.add, hooks), { Stop: [{ hooks: [ours] }] });
});

Deno.test("a handler that the user put in our group survives", () => {
  const hooks = { Stop: [{ hooks: [ours, theirs] }] };
  assert.deepEqual(edited(patch.add, hooks).Stop, [{ hooks: [theirs] }, { hooks: [ours] }]);
  assert.deepEqual(edited(patch.remove, hooks).Stop, [{ hooks: [theirs] }]);
});
