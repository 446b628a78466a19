import assert from "node:assert/strict";
import * as fc from "fast-check";
import { addItem, addKey, beyondJson, readJson, removeAt } from "./json_text.ts";

const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", ' // note, with } and "\n', " /* ] , */ ", "\n\n");

/** A non-empty container as a person might type it. */
function typed(open: string, close: string, item: (index: number) => string) {
  return fc.tuple(fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 3 }), fc.boolean(), gap).map(
    ([gaps, trailingComma, last]) =>
      open + gaps.map(([before, after], index) => before + item(index) + after).join(",") + (trailingComma ? "," : "") +
      last + close,
  );
}

Deno.test("a key can be added to an object in any layout, and removed without harm to the rest", async () => {
  await fc.assert(
    fc.property(typed("{", "}", (index) => `"k${index}": 1.50`), (text) => {
      const added = addKey(text, ["a", "b"], { c: [1] });
      assert.deepEqual(readJson(added, []), { ...readJson(text, []) as object, a: { b: { c: [1] } } });
      assert.equal(addKey(added, ["a", "b"], 2), added);
      assert.equal(removeAt(added, ["a", "b"]), text);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

Deno.test("any item can be removed from a list in any layout, and every comment stays", async () => {
  await fc.assert(
    fc.property(typed("[", "]", String), fc.nat(), (list, pick) => {
      const text = addItem(`{"a": ${list}}`, ["a"], "last");
      const items = readJson(text, ["a"]) as unknown[];
      const index = pick % items.length;
      const rest = removeAt(text, ["a", index]);
      assert.deepEqual(readJson(rest, ["a"]), items.toSpliced(index, 1));
      assert.deepEqual(rest.match(/note|\/\*/g), list.match(/note|\/\*/g));
    }),
    { seed: 2, numRuns: 2000 },
  );
});

Deno.test("new lines follow the file's indentation and line endings, and leave a comment on its line", () => {
  assert.equal(
    addItem('{\r\n\t"a": 1 // why\r\n}\r\n', ["b"], "x"),
    '{\r\n\t"a": 1, // why\r\n\t"b": [\r\n\t\t"x"\r\n\t]\r\n}\r\n',
  );
});

Deno.test("of two equal keys, the one that counts is edited", () => {
  assert.deepEqual(JSON.parse(addItem('{"a": [1], "a": [2]}', ["a"], 3)), { a: [2, 3] });
});

Deno.test("a file of comments alone gets an object after them", () => {
  const added = addKey("// mine", ["a"], 1);
  assert.deepEqual(readJson(added, []), { a: 1 });
  assert.equal(removeAt(added, ["a"]), "// mine\n");
});

Deno.test("what cannot be edited is named", () => {
  assert.throws(() => addKey('{\n"a": 1\n"b": 2}', ["c"], 1), /not valid JSON \(comma expected on line 3\)/);
  assert.throws(() => addKey("[]", ["a"], 1), /its top level is not an object/);
  assert.throws(() => addKey('{"a": null}', ["a", "b"], 1), /"a" is not an object/);
  assert.throws(() => addItem('{"a": {"b": "x"}}', ["a", "b"], 1), /"a.b" is not an array/);
});

Deno.test("comments and trailing commas are found by line, but not inside strings", () => {
  assert.deepEqual(beyondJson('{"a": "//,]", "b": [1, 2]}'), []);
  assert.deepEqual(beyondJson('{\n"a": [1,\n/* x */ ], // y\n}'), [
    { what: "comment", line: 3 },
    { what: "trailing comma", line: 2 },
  ]);
});
