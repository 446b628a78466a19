// The dashboard with text at the Hub's limits, and with hands that are quicker than it is.
import assert from "node:assert/strict";
import { LIMITS } from "../../lib/hub/fields.ts";
import { dashboard, PHONE, press, sees } from "../support/browser.ts";

Deno.test("the longest text leaves the Resume cue on a phone's screen, and a list readable", async () => {
  await using at = await dashboard(PHONE);
  const { page, hub, thread_id } = at;
  const words = (length: number) => "many words ".repeat(length).slice(0, length);
  const [title, resume_step, step] = [LIMITS.title, LIMITS.field, LIMITS.step].map(words);
  await hub.call("edit_thread", { thread_id, title, resume_step, next_steps: [step] });
  const box = async (selector: string) => (await page.locator(selector).boundingBox())!;
  await page.reload();
  const cue = await box(".cue");
  assert.ok(cue.y + cue.height < PHONE.viewport.height * 2 / 3, `the cue ends at ${cue.y + cue.height}`);
  assert.ok((await box(".steps")).height < 100);
  await page.goto("/ui/work");
  assert.ok((await box("a.row")).height < 120);
});

Deno.test("a double click finishes one thread, not also the one that takes its place", async () => {
  await using at = await dashboard();
  const { page, hub } = at;
  const alike = { goal: "A goal", resume_step: "A cue", next_steps: ["One", "Two"] };
  await hub.call("upsert_progress", { ...alike, title: "Second thread", force_new_thread: true });
  await page.reload();
  await press(page, "Done");
  await sees(page, "Fix the login redirect", ".lead h2");
  await page.evaluate(`addEventListener("submit", () => globalThis.sent = true)`);
  await page.getByRole("button", { name: "Done", exact: true }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal(await page.evaluate("globalThis.sent"), undefined);
  assert.equal((await hub.call("list_threads")).total, 1);
});

Deno.test("what is typed during a slow save outlives a reload", async () => {
  await using at = await dashboard();
  const { page, thread_id } = at;
  await page.goto(`/ui/threads/${thread_id}`);
  const note = page.getByLabel("New note");
  await page.route("**/note", (route) => note.fill("A second thought").then(() => route.continue()));
  await note.fill("A first thought");
  await press(page, "Save note");
  await sees(page, "A first thought", ".timeline");
  await page.reload();
  assert.equal(await note.inputValue(), "A second thought");
});
