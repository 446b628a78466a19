import assert from "node:assert/strict";
import type { Env } from "../../base/folders.ts";
import { ForgeClient } from "./client.ts";

Deno.test("a token goes over plain http to an outside host only if that is allowed", async () => {
  const sent: (string | null)[] = [];
  // An address reserved for documentation, which the stand-in for fetch never dials.
  const forge = { provider: "gitea", api: "http://192.0.2.1/api/v1", repo: "o/r" } as const;
  const list = (token: string | undefined, env: Env = {}) =>
    new ForgeClient({ ...forge, token }, { env, now: () => new Date(0) }).openIssues();
  const realFetch = globalThis.fetch;
  globalThis.fetch = (url, init) => {
    sent.push(new Request(url, init).headers.get("authorization"));
    return Promise.resolve(Response.json([]));
  };
  try {
    await assert.rejects(list("secret"), /would get the token unencrypted.*ADHD_HUB_FORGE_ALLOW_HTTP/);
    assert.deepEqual(sent, []);
    await list(undefined);
    await list("secret", { ADHD_HUB_FORGE_ALLOW_HTTP: "true" });
    assert.deepEqual(sent, [null, "token secret"]);
  } finally {
    globalThis.fetch = realFetch;
  }
});
