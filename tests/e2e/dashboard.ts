// A person's day with the dashboard, in a real browser.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { dashboard, DESKTOP, PHONE, press, sees } from "../support/browser.ts";

const titles = (page: Page) => page.locator(".row-title").allInnerTexts();

const BROWSERS = {
  "on a desktop": { ...DESKTOP, javaScriptEnabled: true },
  "on a phone": { ...PHONE, javaScriptEnabled: true },
  "without script": { ...DESKTOP, javaScriptEnabled: false },
};

for (const [where, options] of Object.entries(BROWSERS)) {
  Deno.test(`capture, pause, resume, finish, undo and search, ${where}`, async () => {
    await using at = await dashboard(options);
    const { page, thread } = at;
    await page.getByLabel("Capture").fill("Call the bank");
    await page.keyboard.press("Enter");
    await sees(page, "Call the bank", ".rows");
    assert.equal(await page.getByLabel("Capture").inputValue(), "");

    await press(page, "Tick: One");
    await sees(page, "Ticked off");
    await press(page, "Pause");
    await page.getByLabel("first thing to do").fill("Run the redirect test");
    await press(page, "Save and pause");
    await sees(page, "Run the redirect test", ".cue .value");
    assert.partialDeepStrictEqual(await thread(), { resume_step: "Run the redirect test", next_steps: ["Two"] });
    await press(page, "Resume");
    await sees(page, "Resumed.");
    assert.equal((await thread()).paused_at, null);

    await press(page, "Done");
    await sees(page, "Call the bank", ".lead h2");
    assert.equal((await thread()).status, "done");
    await press(page, "Undo");
    await sees(page, "Undone.");
    await sees(page, "Fix the login redirect", ".lead h2");

    await page.getByRole("link", { name: "My work", exact: true }).click();
    await page.getByRole("searchbox").pressSequentially("redir");
    if (!options.javaScriptEnabled) await page.keyboard.press("Enter");
    await page.waitForURL(/q=redir$/);
    await sees(page, "1 found");
    assert.deepEqual(await titles(page), ["Fix the login redirect"]);
    await page.goBack();
    await sees(page, "Call the bank");
  });
}

Deno.test("the link from `open` signs in once, and signing out clears drafts", async () => {
  await using at = await dashboard();
  const { page, machine } = at;
  await page.getByLabel("Capture").fill("Half a thought");
  await page.goto("/ui/settings");
  await press(page, "Sign out");
  await sees(page, "paste the owner's token");
  const { url } = await machine.json(["open", "--no-browser"]);
  await page.goto(url);
  await page.reload();
  await press(page, "Sign in");
  await sees(page, "Fix the login redirect");
  assert.equal(await page.getByLabel("Capture").inputValue(), "");
  assert.equal(await page.evaluate("document.cookie"), "");
  await page.context().clearCookies();
  await page.goto(url);
  await sees(page, "already used");
});

Deno.test("the resume prompt is copied, also where there is no clipboard interface", async () => {
  await using at = await dashboard({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
  const { page, thread_id } = at;
  for (const overPlainHttp of [false, true]) {
    await page.reload();
    await page.evaluate("(globalThis.board = navigator.clipboard).writeText('')");
    if (overPlainHttp) await page.evaluate("delete Navigator.prototype.clipboard");
    await page.getByRole("link", { name: "Copy a resume prompt" }).click();
    await sees(page, "Copied.");
    assert.match(await page.evaluate("board.readText()"), new RegExp(`${thread_id}.*Open auth.ts`, "s"));
  }
});

Deno.test("the keyboard alone does it all, and its shortcuts can be turned off", async () => {
  await using at = await dashboard();
  const { page, page: { keyboard }, thread } = at;
  async function tabTo(name: string) {
    const focusedName = "document.activeElement.ariaLabel ?? document.activeElement.innerText";
    for (let presses = 0; await page.evaluate(focusedName) !== name; presses++) {
      assert.ok(presses < 60, `Tab never reaches ${name}`);
      await keyboard.press("Tab");
    }
  }
  await page.waitForLoadState();
  await tabTo("Edit Goal");
  await keyboard.press("Enter");
  await keyboard.type(", did it");
  await keyboard.press("Control+Enter");
  await sees(page, "Saved.");
  assert.equal((await thread()).goal, "Land on the page asked for, did it");
  await tabTo("Tick: One");
  await keyboard.press("Space");
  await sees(page, "Ticked off");
  assert.equal(await page.evaluate("document.activeElement.ariaLabel"), "Tick: Two");

  for (
    const [keys, said] of [[["p", "Control+Enter"], "Paused."], [["p"], "Resumed."], [["d"], "Finished"], [
      ["u"],
      "Undone.",
    ]]
  ) {
    for (const key of keys!) await keyboard.press(key);
    await sees(page, said as string, "#notice");
  }
  await keyboard.press("/");
  await page.waitForURL(/work/);
  await keyboard.type("login");
  await sees(page, "1 found");
  for (const key of ["Escape", "j", "Enter"]) await keyboard.press(key);
  await page.waitForURL(/threads/);
  await tabTo("New note");
  await keyboard.type("Typed blind");
  await tabTo("Save note");
  await keyboard.press("Enter");
  await sees(page, "Typed blind", ".timeline");

  await tabTo("Keyboard shortcuts");
  for (const key of ["Enter", "Tab", "Space", "Escape"]) await keyboard.press(key);
  await page.reload();
  await keyboard.press("p");
  assert.equal(await page.getByLabel("first thing to do").isVisible(), false);
});
