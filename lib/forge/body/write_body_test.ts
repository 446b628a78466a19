import assert from "node:assert/strict";
import * as fc from "fast-check";
import { oneLine } from "../../base/text.ts";
import { readBody } from "./read_body.ts";
import { writeBody } from "./write_body.ts";

Deno.test("writeBody writes the documented form", () => {
  assert.equal(
    writeBody({ goal: "Ship `it`", next_steps: ["One", "Two"], resume_step: "Open a.ts\n\nRun **this**" }),
    `<!-- adhd-hub:continuity-fallback:v1 -->

## Goal
Ship \`it\`

## Next
- [ ] One
- [ ] Two

## Resume
Open a.ts

Run **this**

## Attribution
Made with [ADHD Progress Hub](https://github.com/uniskela/adhd-hub)
`,
  );
});

const PIECES = [
  ..."## Goal|# Other|**Next**|**Focus:** x|---|===|```|````|```adhd-hub-text|~~~|\\`\\`\\`|\\`|> |- |[x] |1. |    "
    .split("|"),
  ..."<!--|-->|<!-- adhd-hub:status -->|<div>|<pre>|<?|_No response_|Made with Cursor|_a_|\\n|\t|\n|\n|\n\n|word".split(
    "|",
  ),
];
const text = fc.array(
  fc.oneof(fc.constantFrom(...PIECES), fc.constantFrom(...PIECES), fc.string({ unit: "grapheme", maxLength: 3 })),
)
  .map((pieces) => pieces.join("").trim());
const steps = fc.array(text.map(oneLine).filter((step) => step !== ""), { maxLength: 4 });

Deno.test("whatever writeBody writes, readBody reads back equal", async () => {
  const fields = fc.record({ goal: text, focus: text, next_steps: steps, resume_step: text }, { requiredKeys: [] });
  await fc.assert(fc.property(fields, (given) => assert.deepEqual(readBody(writeBody(given)), { ...given })), {
    seed: 4,
    numRuns: 1500,
  });
});
