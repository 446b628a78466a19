import assert from "node:assert/strict";
import { checkSafeForSecrets } from "./transport_safety.ts";

const NAMES: Record<string, string[]> = {
  hub: ["fd7a:115c:a1e0::1", "100.101.1.2"],
  "mixed.example": ["100.101.1.2", "192.0.2.1"],
  "127.0.0.1.example": ["192.0.2.1"],
  "ts.net.example": ["192.0.2.1"],
};
const check = (url: string) => checkSafeForSecrets(new URL(url), (name) => Promise.resolve(NAMES[name] ?? []));

Deno.test("a token goes over plain http only to loopback or a tailnet", async () => {
  for (
    const host of [
      "127.0.0.1",
      "localhost",
      "[::1]",
      "100.64.0.1",
      "100.127.255.254",
      "[fd7a:115c:a1e0::5]",
      "hub.tail1.ts.net",
    ]
  ) {
    assert.equal(await check(`http://${host}:8787`), host.replace(/[[\]]/g, ""));
  }
  assert.equal(await check("http://hub:8787"), "100.101.1.2");
  assert.equal(await check("https://hub.example"), undefined);
  for (
    const host of [
      "192.0.2.1",
      "100.63.0.1",
      "100.128.0.1",
      "[fd7a:115c:a1e1::1]",
      "mixed.example",
      "127.0.0.1.example",
      "ts.net.example",
      "unknown",
    ]
  ) {
    await assert.rejects(check(`http://${host}`), /plain http is only for loopback or a tailnet/, host);
  }
});
