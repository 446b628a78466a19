import assert from "node:assert/strict";
import { testHub } from "../../tests/support/test_hub.ts";
import { DAY, MINUTE } from "../base/time.ts";
import { allOperations } from "./all_operations.ts";
import { createApp } from "./app.ts";
import { ownerToken } from "./owner_token.ts";
import { readBody } from "./request_body.ts";
import { routesOf } from "./rest.ts";

const TOKEN = "owner-token-0123456789";

function served() {
  const hub = testHub();
  const app = createApp({
    hub: hub.hub,
    ownerToken: TOKEN,
    publicUrl: new URL("https://hub.example"),
    importSoon() {},
    log() {},
  });
  const send = (method: string, path: string, body?: unknown, headers: Record<string, string> = {}) =>
    app.request(path, {
      method,
      body: method === "GET" ? undefined : typeof body === "string" ? body : JSON.stringify(body ?? {}),
      headers: {
        authorization: `Bearer ${TOKEN}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...headers,
      },
    });
  const rpc = async (method: string, params = {}, path = "/mcp") =>
    await (await send("POST", path, { jsonrpc: "2.0", id: 1, method, params })).json();
  return { ...hub, app, send, rpc };
}

const concrete = (path: string) => path.replace(/:\w+|\{\w+\}|\*/g, "x");

Deno.test("no API route but health answers without a credential", async () => {
  const { app, send } = served();
  const routes = app.routes.filter(({ path }) => /^\/(api|mcp)/.test(path) && path !== "/api/health");
  assert.ok(routes.length > 80);
  for (const { method, path } of routes) {
    const response = await send(method === "ALL" ? "POST" : method, concrete(path), {}, { authorization: "" });
    assert.equal(response.status, 401, `${method} ${path}`);
    assert.equal(response.headers.get("www-authenticate"), null);
  }
  assert.equal((await app.request("/.well-known/oauth-protected-resource")).status, 404);
  assert.deepEqual(Object.keys(await (await app.request("/api/health")).json()), ["status", "version"]);
});

Deno.test("an agent token is refused on every owner-only route, and on all once revoked", async () => {
  const { call, send } = served();
  const asAgent = { authorization: `Bearer ${(await call("create_token", { name: "laptop" })).token}` };
  const { paths } = await (await send("GET", "/api/openapi.json")).json();
  const refused = new Set<string>();
  for (const [path, methods] of Object.entries<Record<string, { tags?: string[]; operationId: string }>>(paths)) {
    for (const [method, { tags, operationId }] of Object.entries(methods)) {
      const { status } = await send(method.toUpperCase(), concrete(path), {}, asAgent);
      assert.equal(status === 403, tags?.[0] === "owner", `${method} ${path}: ${status}`);
      if (status === 403) refused.add(operationId);
    }
  }
  const sensitive = [
    "export",
    "import",
    ...Object.keys(allOperations).filter((name) => /token|setting|nudge|forget|inbox|sign_in|time_zone/.test(name)),
  ];
  assert.deepEqual(sensitive.filter((name) => !refused.has(name)), []);
  await call("revoke_token", { name: "laptop" });
  assert.equal((await send("GET", "/api/threads", {}, asAgent)).status, 401);
});

Deno.test("wrong tokens are throttled, and the owner still gets in", async () => {
  const { send, wait } = served();
  const guess = async () => (await send("GET", "/api/threads", {}, { authorization: "Bearer wrong" })).status;
  for (let n = 0; n < 10; n++) assert.equal(await guess(), 401);
  assert.equal(await guess(), 429);
  assert.equal((await send("GET", "/api/threads")).status, 200);
  wait(MINUTE);
  assert.equal(await guess(), 401);
});

Deno.test("the owner's token is made once, and a short one stops start-up", () => {
  const { hub } = testHub();
  assert.equal(ownerToken(hub), ownerToken(hub));
  assert.throws(() => ownerToken(testHub({ ADHD_HUB_AUTH_TOKEN: "short" }).hub), /at least 16/);
});

Deno.test("pages of other sites are refused, even by DNS rebinding", async () => {
  const { send } = served();
  const status = async (origin: string, host: string) =>
    (await send("POST", "/api/who_am_i", {}, { origin, host })).status;
  assert.equal(await status("http://127.0.0.1:8787", "127.0.0.1:8787"), 200);
  assert.equal(await status("https://box.tail1.ts.net", "box.tail1.ts.net"), 200);
  assert.equal(await status("https://hub.example", "127.0.0.1:8787"), 200);
  for (const origin of ["http://evil.example", "http://127.0.0.1:3000", "null"]) {
    assert.equal(await status(origin, "127.0.0.1:8787"), 403);
  }
  assert.equal(await status("http://evil.example:8787", "evil.example:8787"), 403);
});

Deno.test("bodies that are too large, too slow or not an object are refused", async () => {
  const { send } = served();
  assert.equal((await send("POST", "/mcp", "x".repeat(4 * 1024 ** 2 + 1))).status, 413);
  for (const body of ["{", "[]", "null"]) assert.equal((await send("POST", "/api/progress", body)).status, 400);
  assert.equal((await send("POST", "/mcp", "{")).status, 400);
  await assert.rejects(
    readBody(new Request("http://x", { method: "POST", body: new ReadableStream() }), { bytes: 9, ms: 1 }),
    /did not arrive/,
  );
});

Deno.test("REST lists are arrays, paged by headers and filtered by the query", async () => {
  const { send, wait, call } = served();
  const ids = [];
  for (let n = 0; n < 5; n++, wait(DAY)) {
    ids.unshift(
      (await (await send("POST", "/api/progress", { project_slug: "2027", title: `T${n}`, content: "note" })).json())
        .thread_id,
    );
  }
  const seen = [];
  for (let path: string | undefined = "/api/threads?limit=2&project_slug=2027"; path;) {
    const response: Response = await send("GET", path);
    assert.equal(response.headers.get("x-total-count"), "5");
    seen.push(...(await response.json()).map(({ id }: { id: string }) => id));
    path = /<(.+)>; rel="next"/.exec(response.headers.get("link") ?? "")?.[1];
  }
  assert.deepEqual(seen, ids);
  await call("mark_done", { thread_id: ids[0] });
  const count = async (query: string) => (await (await send("GET", `/api/threads?${query}`)).json()).length;
  assert.deepEqual([
    await count(""),
    await count("status=done"),
    await count("stale=true"),
    await count("stale=false"),
    await count("project_slug=none"),
  ], [4, 1, 2, 2, 0]);
  assert.match((await (await send("GET", "/api/threads?limit=501")).json()).message, /limit/);
  assert.equal((await (await send("GET", `/api/threads/${ids[1]}`)).json()).notes[0].content, "note");
  assert.equal((await send("GET", "/api/threads/nothing")).status, 404);
});

Deno.test("the OpenAPI document has every route once", async () => {
  const { paths } = await (await served().send("GET", "/api/openapi.json")).json();
  const routes = routesOf(allOperations).map(({ method, path }) => ({ method: method.toLowerCase(), path }));
  assert.equal(new Set(routes.map(({ method, path }) => method + path)).size, routes.length);
  for (const { method, path } of routes) assert.ok(paths[path][method].summary, path);
  assert.deepEqual(
    paths["/api/threads/{thread_id}/pause"].post.requestBody.content["application/json"].schema.required,
    ["next_step"],
  );
});

Deno.test("MCP lists the agreed tools in under 6,500 bytes, and more on request", async () => {
  const { rpc, send } = served();
  const list = await rpc("tools/list", {}, "/mcp/");
  const names = ({ result }: { result: { tools: { name: string }[] } }) =>
    result.tools.map(({ name }) => name).join(" ");
  const usual =
    "session_digest resolve_project check_overlap upsert_progress pause_thread mark_done dismiss_thread get_thread list_open_threads search_work set_reminder";
  assert.equal(names(list), usual);
  assert.ok(JSON.stringify(list).length < 6_500);
  assert.equal(
    names(await rpc("tools/list", {}, "/mcp?tools=all")),
    `${usual} upsert_thread register_workspace list_projects upsert_project list_reminders get_overview suggest_next_up`,
  );
  assert.equal((await rpc("tools/call", { name: "list_projects" })).error.code, -32602);
  assert.equal((await rpc("tools/call", { name: "forget" }, "/mcp?tools=all")).error.code, -32602);
  assert.equal((await send("GET", "/mcp")).status, 405);
  assert.equal((await send("POST", "/mcp", { jsonrpc: "2.0", id: 1, method: "ping" }, { accept: "*/*" })).status, 200);
});

Deno.test("a tool's result is one marked object, as text and as structure; a failure sets isError", async () => {
  const { rpc } = served();
  const { result } = await rpc("tools/call", { name: "upsert_progress", arguments: { title: "Work" } });
  assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
  assert.deepEqual([result.structuredContent.hub, result.isError], ["adhd-hub", undefined]);
  const failed = (await rpc("tools/call", { name: "mark_done", arguments: { thread_id: "nope" } })).result;
  assert.deepEqual([failed.isError, failed.structuredContent.hub, failed.structuredContent.error], [
    true,
    "adhd-hub",
    "not_found",
  ]);
});
