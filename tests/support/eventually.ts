import assert from "node:assert/strict";
import { sleep } from "../../lib/base/sleep.ts";

/** Waits until a condition holds, and fails if it has not within 20 seconds. */
export async function eventually(condition: () => unknown) {
  const deadline = performance.now() + 20_000;
  while (!await condition()) {
    assert.ok(performance.now() < deadline, `Never true: ${condition}`);
    await sleep(10);
  }
}
