import assert from "node:assert/strict";
import { block } from "./block.ts";

const patch = block(["<a>", "</a>"], "new");

Deno.test("a block comes and goes without a trace", () => {
  for (const text of ["", "x", "x\n", "x\n\n\n", "x\r\ny\r\n", "\n", "Quoting `<a>` is harmless.\n"]) {
    const added = patch.add(text);
    assert.match(added, /^<a>\r?\nnew\r?\n<\/a>\r?\n$/m);
    assert.equal(patch.add(added), added);
    assert.equal(patch.remove(added), text);
  }
});

Deno.test("a block is updated where the user moved it, and the lines around it stay apart", () => {
  assert.equal(patch.add("x\n<a>\nold\n</a>\ny\n"), "x\n<a>\nnew\n</a>\ny\n");
  assert.equal(patch.remove("x\n<a>\nold\n</a>\ny\n"), "x\ny\n");
});

Deno.test("damaged markers are refused, since the block's end is then a guess", () => {
  for (const text of ["<a>\nmine\n", "</a>\n<a>\n", "<a>\n</a>\nmine\n<a>\n</a>\n"]) {
    assert.throws(() => patch.add(text), /exactly one "<a>" line/);
  }
});

Deno.test("a block that a formatter has spaced differently is up to date", () => {
  assert.equal(patch.add("<a>\r\n\nnew\n\n</a>"), "<a>\r\n\nnew\n\n</a>");
});
