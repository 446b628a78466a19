import assert from "node:assert/strict";
import { DEFAULT_CONFIG, parseConfig } from "./config.ts";
import { CONFIG_TEXT, ENROLMENT_TEXT } from "./settings.ts";

const parse = (text: string) => parseConfig(text, "adhd-hub.toml");

Deno.test("the files that setup writes state the defaults", () => {
  const { values, ...rest } = parse(CONFIG_TEXT);
  assert.deepEqual([{ ...DEFAULT_CONFIG, ...values }, rest], [DEFAULT_CONFIG, { ignored: [] }]);
  assert.deepEqual(parse(ENROLMENT_TEXT).values, { forge_fallback: false });
});

Deno.test("every way to write a setting gives the same result", () => {
  for (
    const text of [
      '# ours\r\n\r\n[continuity_guard]  # guard\r\n\tmode="strict"   \r\n',
      "[other]\nmode = 3\n[ continuity_guard ]\nmode = 'Strict'",
      'continuity_guard.mode = "strict"',
      'continuity_guard = { mode = "strict" }',
    ]
  ) assert.deepEqual(parse(text), { values: { mode: "strict" }, ignored: [] }, text);
});

Deno.test("a broken file is named with its line", () => {
  for (
    const [line, cause] of [
      ["mode = strict", /./],
      ["mode = “strict”", /./],
      ['mode = "harsh"', /mode must be one of "off", /],
      ['enabled = "false"', /true or false/],
      ["max_stop_retries = -1", /from 0 to 10/],
      ["checkpoint_after_mutations = 0", /from 1 to/],
      ["stale_state_hours = nan", /above 0/],
    ] as const
  ) {
    const { problem } = parse(`# mode and enabled\n[continuity_guard]\n\n${line}\n`);
    assert.match(problem!, /^Cannot read adhd-hub\.toml, line 4: /, line);
    assert.match(problem!, cause);
  }
  assert.match(parse("[\0c\0").problem!, /UTF-8/);
});

Deno.test("a line that has no effect is pointed out", () => {
  assert.match(parse('[continuity_guard]\nmod = "off"').ignored[0]!, /line 2: "mod"/);
  assert.match(parse('mode = "off"').ignored[0]!, /under \[continuity_guard\]/);
  assert.match(parse('[continuity-guard]\nmode = "off"').ignored[0]!, /under \[continuity_guard\]/);
});
