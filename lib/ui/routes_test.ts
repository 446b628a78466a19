import assert from "node:assert/strict";
import { browserOn, signedIn, TOKEN } from "../../tests/support/plain_browser.ts";
import { memoryHub } from "../hub/open_hub.ts";
import { demoHub } from "./demo/demo_hub.ts";
import { VIEWS } from "./routes.ts";

const rowsIn = ({ html }: { html: string }) => html.match(/class="row"/g)?.length ?? 0;

async function demo() {
  const browser = await signedIn(await demoHub());
  const [conflict] = (await browser.invoke("inbox_status", {})).conflicts;
  return { ...browser, imported: conflict!.thread_id };
}

Deno.test("every page renders under a strict policy, and is never cached", async () => {
  const { request, imported } = await demo();
  for (const path of [...Object.keys(VIEWS), "/ui/nowhere"]) {
    const { status, headers } = await request(`${path.replace(":thread_id", imported)}?n=1`);
    assert.equal(status, path === "/ui/nowhere" ? 404 : 200, path);
    assert.match(headers.get("content-security-policy")!, /^default-src 'none'; script-src 'self'; style-src 'self';/);
    assert.equal(headers.get("cache-control"), "no-store");
  }
});

Deno.test("Now shows one of 40 threads in full and three others, and Something else moves on", async () => {
  const { open, invoke } = await demo();
  assert.equal((await invoke("list_threads", {})).total, 40);
  const now = await open("/ui/");
  assert.match(now.text, /Keep the cart.*Resume Open cart\/restore.ts.*Goal Nobody.*Focus Moving.*Next Refresh/);
  assert.match(now.text, /Renew the staging certificate.*codex changed 2 files in billing-api.*Still relevant\?/);
  assert.equal(rowsIn(now), 3);
  const other = await open(/href="([^"]+)" data-shortcut="s"/.exec(now.html)![1]!);
  assert.match(other.text, /Retry failed webhooks.*Also open Keep the cart/);
  assert.match((await open("/ui/?thread=erased")).text, /Keep the cart/);
});

Deno.test("dropped work that names no file is still put in words", async () => {
  const { open, invoke } = await signedIn();
  await invoke("report_dropped_work", { id: "merge", files: [], changed_ms_ago: 0 });
  assert.match((await open("/ui/")).text, /An agent made changes from the shell in general after its last checkpoint/);
});

Deno.test("an empty Hub gives the command that connects an agent", async () => {
  assert.match((await (await signedIn()).open("/ui/")).text, /adhd-hub setup \. --continuity-guard/);
  const afar = browserOn(memoryHub(), { origin: "https://hub.example" });
  assert.match((await afar.open("/ui/sign-in", { token: TOKEN })).text, /adhd-hub connect https:\/\/hub.example \. /);
});

Deno.test("My work filters, pages and searches, and takes a bad address calmly", async () => {
  const { open } = await demo();
  const expected = {
    "": 25,
    "page=2": 15,
    "page=9": 0,
    "page=-1&status=nonsense": 25,
    "status=blocked": 3,
    "status=finished&project=homelab": 3,
    "project=unknown": 0,
    "q=webhok": 2,
    "q=%22%28*": 0,
  };
  for (const [query, rows] of Object.entries(expected)) {
    const page = await open(`/ui/work?${query}`);
    assert.deepEqual([page.status, rowsIn(page)], [200, rows], query);
  }
});

Deno.test("a thread in Source conflict is marked wherever it appears", async () => {
  const { open, invoke, imported } = await demo();
  const marked = async (path: string) => assert.match((await open(path)).text, /Source conflict/, path);
  for (const path of ["/ui/work", "/ui/work?q=emails", `/ui/?thread=${imported}`, `/ui/threads/${imported}`]) {
    await marked(path);
  }
  await invoke("mark_done", { thread_id: imported });
  await marked("/ui/progress");
});

Deno.test("a long note is cut in the list, and whole on its own page", async () => {
  const { open, invoke } = await signedIn();
  const { thread_id } = await invoke("add_thread", { title: "Logs", content: `${"line\n".repeat(2000)}The end` });
  const page = await open(`/ui/threads/${thread_id}`);
  assert.doesNotMatch(page.text, /The end/);
  await invoke("edit_thread", { thread_id, content: "A later note" });
  assert.match((await open(/href="([^"]+)"[^>]*>Read all/.exec(page.html)![1]!)).text, /The end/);
  for (const n of ["0", "3", "x"]) assert.equal((await open(`/ui/threads/${thread_id}/note?n=${n}`)).status, 404);
});

Deno.test("dropped work is dismissed, a stale thread snoozed, and the quiet rest shelved with undo", async () => {
  const { open, send } = await demo();
  const dismissed = await send(await open("/ui/"), "/ui/dropped-work");
  assert.doesNotMatch(dismissed.text, /Dropped work/);
  assert.match((await send(dismissed, "Undo")).text, /Dropped work/);
  assert.match((await send(await open("/ui/"), "/snooze")).text, /Still relevant\? Home screen widget/);
  const shelved = await send(await open("/ui/work"), "Shelve", { older_than_days: "45" });
  assert.match(shelved.text, /To do 36 .*Shelved 4 threads/);
  assert.match((await send(shelved, "Undo")).text, /To do 40 /);
});

Deno.test("a new token is shown once, and saved secrets never", async () => {
  const { open, send, invoke } = await demo();
  const made = await send(await open("/ui/settings/tokens"), "Create token", { name: "desk" });
  assert.match(made.text, /adhd_\w{40}/);
  const tokens = await open("/ui/settings/tokens");
  const nudge = { service: "ntfy", url: "https://ntfy.example/hidden-topic", token: "hidden-token", hour: "9" };
  const nudges = await send(await open("/ui/settings/nudges"), "Send to", nudge);
  const sync = await send(await open("/ui/settings/issue-sync"), "Board", { webhook_secret: "hidden-secret-0123" });
  assert.match(nudges.text, /Nudges go to ntfy.example/);
  assert.doesNotMatch(tokens.html + nudges.html + sync.html, /adhd_\w{40}|hidden-|made-up/);
  await send(tokens, "Revoke desk");
  assert.deepEqual((await invoke("list_tokens", {})).items.map(({ name }) => name), ["work-laptop"]);
});

Deno.test("Issue sync accepts a held issue, allows an author, and leaves alone what the environment fixes", async () => {
  const { open, send, invoke, hub } = await demo();
  const page = await open("/ui/settings/issue-sync");
  await send(page, "Accept");
  await send(page, "Allow carol");
  assert.match((await send(page, "Import issue inbox")).text, /1 imported, 0 refreshed, 1 unchanged, 1 to review/);
  const fixed = await signedIn({ ...hub, env: { ADHD_HUB_FORGE_BOARD_ENABLED: "true" } });
  await fixed.send(await fixed.open(page.path), "Board", { status_mirror: "on" });
  const settings = {
    board_enabled: true,
    inbox_enabled: false,
    status_mirror: true,
    inbox_authors: ["alice", "carol"],
  };
  assert.partialDeepStrictEqual(await invoke("get_inbox_settings", {}), settings);
});

Deno.test("the demo reaches no forge, even one that is added to it", async () => {
  const { open, send } = await demo();
  const page = await send(await open("/ui/settings/issue-sync"), "Add repository", { repo: "https://git.example/a/b" });
  assert.match((await send(page, 'value="https://git.example/a/b"')).text, /the demo contacts no forge/);
});

Deno.test("the time zone is saved, and export downloads the data", async () => {
  const { open, send, request, invoke } = await demo();
  await send(await open("/ui/settings"), "Time zone", { time_zone: "Asia/Tokyo" });
  assert.equal((await invoke("get_settings", {})).time_zone, "Asia/Tokyo");
  const response = await request("/ui/export");
  assert.match(response.headers.get("content-disposition")!, /^attachment/);
  assert.match(await response.text(), /Keep the cart.*"end":true/s);
});
