import assert from "node:assert/strict";
import { browserOn, signedIn, TOKEN } from "../../tests/support/plain_browser.ts";
import { DAY, MINUTE } from "../base/time.ts";
import { memoryHub } from "../hub/open_hub.ts";
import { ACTIONS, VIEWS } from "./routes.ts";

Deno.test("no page and no form answers without a session", async () => {
  const { request, invoke } = browserOn(memoryHub());
  const { thread_id } = await invoke("add_thread", { title: "Private plans" });
  for (const path of [...Object.keys(VIEWS), "/ui/export", "/ui/mark"]) {
    const response = await request(path.replace(":thread_id", thread_id));
    assert.match(response.headers.get("location") ?? "", /^\/ui\/sign-in/, path);
  }
  for (const path of Object.keys(ACTIONS)) {
    assert.equal((await request(path.replace(":thread_id", thread_id), { title: "Mine" })).status, 401, path);
  }
  assert.equal((await invoke("read_thread", { thread_id })).revision, 1);
});

Deno.test("the owner's token signs in, and leads on to the page that was asked for", async () => {
  const { open, send } = browserOn(memoryHub());
  const page = await open("/ui/work?status=paused");
  const refused = await send(page, "Sign in", { token: "a-wrong-guess" });
  assert.equal(refused.status, 401);
  assert.ok(!refused.html.includes("a-wrong-guess"));
  assert.equal((await send(refused, "Sign in", { token: ` ${TOKEN}\n` })).path, "/ui/work?status=paused");
});

Deno.test("signing in never leads to another site", async () => {
  for (const next of ["https://other.example/", "//other.example/ui/", "/\\other.example", "/ui/..//other.example"]) {
    const response = await browserOn(memoryHub()).request("/ui/sign-in", { token: TOKEN, next });
    assert.equal(response.headers.get("location"), "/ui/", next);
  }
});

Deno.test("the cookie is HttpOnly and SameSite, and Secure behind https", async () => {
  const cookieFor = async (headers = {}) =>
    (await browserOn(memoryHub()).request("/ui/sign-in", { token: TOKEN }, headers)).headers.get("set-cookie")!;
  assert.match(await cookieFor(), /Path=\/ui; HttpOnly; SameSite=Lax$/);
  assert.match(await cookieFor({ origin: "https://localhost" }), /; Secure/);
  assert.ok(!(await cookieFor()).includes(TOKEN));
});

Deno.test("a one-time link survives previews, works once, and expires", async () => {
  let time = Date.now();
  const hub = memoryHub(() => new Date(time));
  const [first, second] = [browserOn(hub), browserOn(hub)];
  const newLink = async () => `/ui/sign-in?code=${(await first.invoke("create_sign_in_code", {})).code}`;
  const link = await newLink();
  const preview = await second.open(link);
  assert.equal((await first.send(await first.open(link), "Sign in")).path, "/ui/");
  assert.match((await second.send(preview, "Sign in")).text, /already used/);
  const late = await newLink();
  time += 11 * MINUTE;
  assert.match((await second.open(late)).text, /over ten minutes old/);
});

Deno.test("a session ends at sign-out, with a new owner's token, and with age", async () => {
  let time = Date.now();
  const { hub, cookies, open } = await signedIn(memoryHub(() => new Date(time)));
  const kept = new Map(cookies);
  const pathFor = async (ownerToken = TOKEN) =>
    (await browserOn(hub, { ownerToken, cookies: new Map(kept) }).open("/ui/")).path;
  assert.equal(await pathFor(), "/ui/");
  assert.equal(await pathFor("another-token-0123456789"), "/ui/sign-in");
  time += 91 * DAY;
  assert.equal(await pathFor(), "/ui/sign-in");
  time -= 91 * DAY;
  await open("/ui/sign-out", {});
  assert.equal(await pathFor(), "/ui/sign-in");
});

Deno.test("a form from another site, or another port, does nothing", async () => {
  const { request, invoke } = await signedIn();
  for (const origin of ["https://other.example", "http://localhost:3000", "null", ""]) {
    const response = await request("/ui/threads", { title: "Planted" }, { origin });
    assert.equal(response.status, 403);
    assert.ok(!(await response.text()).includes("Planted"));
  }
  assert.equal((await invoke("list_threads", {})).total, 0);
});

Deno.test("a form sent after the sign-in ended comes back with its text, but never with a secret", async () => {
  const { open } = browserOn(memoryHub());
  assert.match((await open("/ui/threads", { title: "Call the bank" })).html, />Call the bank<\/textarea>/);
  const { html } = await open("/ui/settings/issue-sync/add", { repo: "alice/app", token: "forge-secret" });
  assert.ok(!html.includes("forge-secret"));
});
