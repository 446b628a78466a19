// The dashboard while agents write, sign-ins end and the Hub goes away.
import assert from "node:assert/strict";
import { dashboard, press, sees, signIn } from "../support/browser.ts";

Deno.test("another process's write appears without moving a row or changing the thread in front", async () => {
  await using at = await dashboard();
  const { page, machine, hub, thread_id } = at;
  const other = await hub.call("add_thread", { title: "Second thread" });
  await page.reload();
  await machine.json(["pause", other.thread_id, "A cue from the terminal"]);
  await sees(page, "A cue from the terminal", ".rows");
  await sees(page, "Fix the login redirect", ".lead h2");

  await page.goto("/ui/work");
  await machine.json(["pause", thread_id, "Now the newest"]);
  await machine.json(["add", "Third thread"]);
  await machine.json(["done", other.thread_id]);
  await sees(page, "The list has changed.");
  await sees(page, "Now the newest");
  const titles = () => page.locator(".row-title").allInnerTexts();
  assert.deepEqual(await titles(), ["Second thread", "Fix the login redirect", "Third thread"]);
  await page.getByRole("link", { name: "Show the latest" }).click();
  await page.getByText("Second thread").waitFor({ state: "detached" });
  assert.deepEqual(await titles(), ["Third thread", "Fix the login redirect"]);
});

Deno.test("an update leaves typing alone, and saving over it asks first, even after a reload", async () => {
  await using at = await dashboard();
  const { page, hub, thread, thread_id } = at;
  await page.goto(`/ui/threads/${thread_id}`);
  await page.locator(".value").getByText("Land on the page").click();
  await page.keyboard.type(" mine");
  await hub.call("upsert_progress", { thread_id, goal: "Theirs", blocked_reason: "A review", content: "A new note" });
  await sees(page, "A new note");
  await page.keyboard.type(" too");
  await page.reload();
  await press(page, "Save");
  await sees(page, "Theirs", ".problem");
  assert.equal((await thread()).goal, "Theirs");
  await press(page, "Replace it with mine");
  await sees(page, "Saved.");
  assert.equal((await thread()).goal, "Land on the page asked for mine too");

  await press(page, "Edit Goal");
  await page.keyboard.type(" again");
  await hub.call("upsert_progress", { thread_id, goal: "Theirs again" });
  await press(page, "Save");
  await page.getByRole("link", { name: "Keep theirs" }).click();
  await sees(page, "Theirs again", ".value");
});

Deno.test("Send a test reaches the saved address, and says so only if it was taken", async () => {
  const received: string[] = [];
  await using receiver = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    received.push(`${request.headers.get("authorization")} ${await request.text()}`);
    return new Response(null, { status: received.length > 1 ? 200 : 403 });
  });
  await using at = await dashboard();
  const { page } = at;
  await page.goto("/ui/settings/nudges");
  await page.getByLabel("Send to").selectOption("ntfy");
  await page.getByLabel("Address").fill(`http://127.0.0.1:${receiver.addr.port}/hidden-topic`);
  await page.getByLabel("Token").fill("hidden-token");
  await press(page, "Save");
  await press(page, "Send a test");
  await sees(page, "it answered 403", ".problem");
  assert.doesNotMatch(await page.content(), /hidden-|A test was sent/);
  await press(page, "Send a test");
  await sees(page, "A test was sent.");
  assert.match(received[1]!, /^Bearer hidden-token This is a test/);
});

Deno.test("a draft outlives an expired sign-in and a Hub that was down", async () => {
  await using at = await dashboard();
  const { page, machine, hub, thread_id } = at;
  await page.goto(`/ui/threads/${thread_id}`);
  await page.getByLabel("New note").fill("Worth keeping");
  await page.context().clearCookies();
  await sees(page, "Your sign-in has ended.");
  await press(page, "Save note");
  await signIn(page);
  await page.waitForLoadState();
  assert.equal(await page.getByLabel("New note").inputValue(), "Worth keeping");

  await hub.stop();
  await sees(page, "The Hub is out of reach.");
  await press(page, "Save note");
  await sees(page, "did not answer", ".problem");
  await using again = await machine.serve({ port: hub.port });
  await page.getByText("out of reach").waitFor({ state: "detached" });
  await press(page, "Save note");
  await sees(page, "Worth keeping", ".timeline");
  assert.equal((await again.call("read_thread", { thread_id })).note_count, 1);
});
