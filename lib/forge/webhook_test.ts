import assert from "node:assert/strict";
import { memoryHub } from "../hub/open_hub.ts";
import { handleWebhook } from "./webhook.ts";

// The example in GitHub's documentation on validating webhook deliveries.
const SECRET = "It's a Secret to Everybody";
const BODY = "Hello, World!";
const SIGNATURE = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";

async function imports({ secret = SECRET, body = BODY, signature = SIGNATURE, event = "issues" }): Promise<boolean> {
  const hub = memoryHub(undefined, { ADHD_HUB_FORGE_WEBHOOK_SECRET: secret });
  const headers = { "x-hub-signature-256": signature, "x-github-event": event };
  let started = false;
  await handleWebhook(hub, new Request("http://hub.test/", { method: "POST", headers, body }), () => started = true);
  return started;
}

Deno.test("a signed issues event starts an import, and a ping does not", async () => {
  assert.equal(await imports({}), true);
  assert.equal(await imports({ event: "ping" }), false);
});

Deno.test("a delivery is refused without the right signature, or when no secret is set", async () => {
  for (
    const change of [{ body: "Hello" }, { secret: "other" }, { secret: "" }, { signature: "" }, {
      signature: "sha256=zz",
    }]
  ) {
    await assert.rejects(imports(change), { code: "unauthorized" });
  }
});
