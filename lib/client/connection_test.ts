import assert from "node:assert/strict";
import { memorySecrets } from "../base/secrets.ts";
import { configuredConnection, hubAddress, saveConnection } from "./connection.ts";
import { remoteLink } from "./remote_link.ts";

Deno.test("a pasted address is reduced to the Hub's base", () => {
  for (
    const text of [
      "https://hub.example/",
      "hub.example",
      " https://hub.example/mcp ",
      "https://hub.example/ui/sign-in?code=1",
    ]
  ) {
    assert.equal(hubAddress(text, "it"), "https://hub.example");
  }
  assert.equal(hubAddress("hub:8787", "it"), "http://hub:8787");
  assert.equal(hubAddress("https://example.com/hub/mcp/", "it"), "https://example.com/hub");
  assert.throws(
    () => hubAddress("https://me:hunter2@hub.example", "it"),
    (error: Error) => !error.message.includes("hunter2"),
  );
});

Deno.test("the environment wins, and a saved token goes only to its own Hub", () => {
  const secrets = memorySecrets();
  assert.equal(configuredConnection({ ADHD_HUB_URL: "", ADHD_HUB_AUTH_TOKEN: "t" }, secrets), undefined);
  saveConnection(secrets, { url: "https://a.example", token: "saved" });
  assert.deepEqual(configuredConnection({}, secrets), { url: "https://a.example", token: "saved" });
  assert.equal(configuredConnection({ ADHD_HUB_AUTH_TOKEN: "env" }, secrets)?.token, "env");
  assert.deepEqual(configuredConnection({ ADHD_HUB_URL: "https://b.example" }, secrets), {
    url: "https://b.example",
    token: undefined,
  });
});

Deno.test("only the Hub's own success counts as one", async () => {
  const answer = (response: Response) =>
    remoteLink({ url: "https://hub.example", token: "t" }, () => Promise.resolve(response)).call(
      "x",
      {},
      {},
      new AbortController().signal,
    );
  assert.deepEqual(await answer(Response.json({ hub: "adhd-hub", saved: true })), { saved: true });
  for (
    const response of [
      new Response("<html>Sign in</html>"),
      Response.json({ ok: true }),
      Response.json(null),
      Response.redirect("https://b.example"),
      new Response("", { status: 502 }),
    ]
  ) {
    await assert.rejects(answer(response), { code: "hub_unavailable" });
  }
  await assert.rejects(
    answer(Response.json({ hub: "adhd-hub", error: "conflict", message: "m", revision: 2 }, { status: 409 })),
    { code: "conflict", details: { revision: 2 } },
  );
});
