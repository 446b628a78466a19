import assert from "node:assert/strict";
import { APP, memoryWorkspace } from "../../tests/support/memory_guard.ts";
import { judgeChanges } from "./edits.ts";
import type { FileChange } from "./event.ts";
import { patchChanges } from "./patch.ts";

const workspace = memoryWorkspace({ "a.ts": "one\ntwo\nthree\nfour\n", ".gitignore": ".env\n" });
const verdict = (...changes: FileChange[]) => {
  const { size, rule } = judgeChanges(changes, APP, workspace);
  return `${size} ${rule}`;
};
const edit = (path: string, before: string, after: string) => verdict({ path, replacements: [[before, after]] });
const patch = (body: string) => verdict(...patchChanges(`*** Begin Patch\n${body}\n*** End Patch\n`));

Deno.test("creating, rewriting or deleting a file is work, whatever its extension", () => {
  for (const path of ["a.ts", "NOTES.md", "x.txt", "Makefile", ".env"]) {
    assert.equal(verdict({ path }), "work whole-file");
  }
});

Deno.test("a file outside the repository is not work", () => {
  for (const path of ["/tmp/a.ts", "../app2/a.ts", `${APP}-old/a.ts`]) {
    assert.equal(verdict({ path }), "none outside-repository");
  }
});

Deno.test("one short line is tiny, however much context surrounds it", () => {
  assert.equal(edit("a.ts", "a\nteh\nb\nc", "a\nthe\nb\nc"), "tiny one-short-line");
  assert.equal(edit("a.ts", "a\nb", "a\nnew\nb"), "tiny one-short-line");
  assert.equal(edit("a.ts", "a", "x".repeat(121)), "work edit");
  assert.equal(edit("a.ts", "a\nb", "c\nd"), "work edit");
});

Deno.test("comments are tiny, by the file's own syntax", () => {
  assert.equal(edit("a.ts", "f();\ng();", "/**\n * Why.\n */\nf();\n// And.\ng();"), "tiny comments-only");
  assert.equal(edit("a.py", "f()", "# One.\n# Two.\nf()"), "tiny comments-only");
  assert.equal(edit("a.c", "f();", "#include <a.h>\n#define B\nf();"), "work edit");
  assert.equal(edit("a.c", "f();", "*p = 1;\n/* x */ g();\nf();"), "work edit");
  assert.equal(edit("a.md", "x", "# One\n* two\nx"), "work edit");
  assert.equal(edit("a.ts", "f();\ng();", "// f();\n// g();"), "work edit");
});

Deno.test("whitespace alone is not work", () => {
  assert.equal(edit("a.ts", "f(a,b) {\n\tx\n}", "f(a, b) {\r\n  x\r\n\r\n}"), "none whitespace-only");
});

Deno.test("an edit reported as the whole file is compared with the disk", () => {
  assert.equal(verdict({ path: "a.ts", content: "one\n2\nthree\nfour\n" }), "tiny one-short-line");
  assert.equal(verdict({ path: "a.ts", content: "1\ntwo\nthree\n4\n" }), "work edit");
  assert.equal(verdict({ path: "new.ts", content: "x" }), "work whole-file");
});

Deno.test("a Codex patch is work unless it is a tiny edit", () => {
  assert.equal(patch("*** Update File: a.ts\n@@\n one\n-two\n+2"), "tiny one-short-line");
  assert.equal(patch("*** Update File: a.ts\n@@\n-one\n+1\n two\n-three\n+3"), "work edit");
  assert.equal(patch("*** Update File: a.ts\n*** Move to: b.ts\n@@\n-one\n+1"), "work whole-file");
  assert.equal(patch("*** Add File: b.ts\n+x"), "work whole-file");
  assert.equal(patch("*** Delete File: a.ts"), "work whole-file");
  assert.equal(patch("*** Add File: /tmp/b.ts\n+*** Add File: c.ts"), "none outside-repository");
});
