import assert from "node:assert/strict";
import * as fc from "fast-check";
import { phrase, prose } from "./markdown.ts";

const PIECES = [
  ..."[]()<>!\"'`*_|#\\\n :-",
  ...[
    "<script>",
    "<img src=x onerror=f()>",
    "javascript:f()",
    "JaVa&#115;cript:f()",
    "data:text/html,x",
    "//a.example",
  ],
  ...["https://a.example/x", "![a](", "[a](", "[a]: ", "\n```", "\n|a|\n|-:|\n", "\n- [ ] ", "\n3. ", " onclick="],
];
const HARMLESS_TAG =
  /^<\/?(?:p|br|hr|em|strong|s|code|pre|ul|ol|li|a|blockquote|table|thead|tbody|tr|th|td)(?: (?:class|start)="[^"]*"| href="(?:https?:\/\/[^"]*)?" rel="noreferrer")?>$/i;

Deno.test("any text gives only harmless tags, and links only to the web", async () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 20, size: "max" }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.property(texts, (text) => {
      for (const tag of `${prose(text)}${phrase(text)}`.match(/<[^>]*>?/g) ?? []) assert.match(tag, HARMLESS_TAG);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

Deno.test("an image becomes a link, and a task list gets its boxes", () => {
  assert.equal(
    String(prose("![chart](https://a.example/c.png)")),
    '<p><a href="https://a.example/c.png" rel="noreferrer">Image: chart</a></p>\n',
  );
  assert.match(String(prose("- [ ] One\n- [x] Two")), /<li class="to-do">One<\/li>\n<li class="ticked">Two/);
});

Deno.test("file names and patterns in a field stay as typed", () => {
  assert.equal(
    String(phrase("__init__.py, *.ts and C:\\a\\*.md in `src`")),
    "__init__.py, *.ts and C:\\a\\*.md in <code>src</code>",
  );
});

Deno.test("a table is built up to the limit, and shown as typed past it", () => {
  const table = (columns: number, rows: number, row = "|<b>".repeat(columns)) =>
    ["|a".repeat(columns), "|-".repeat(columns), ...Array(rows).fill(row)].join("\n");
  assert.match(String(prose(`${table(10, 499)}\n\n${"text\n".repeat(50)}`)), /^<table>/);
  assert.match(String(prose(table(10, 500))), /^<pre class="verbatim">[^<]*&lt;b&gt;<\/pre>$/);
  for (const sparse of [table(700, 90, "x"), table(30, 100, "x"), table(700, 90, "x").replace(/^/gm, "> ")]) {
    assert.match(String(prose(sparse)), /^<pre class="verbatim">[^<]*<\/pre>$/);
  }
});
