// Debian's Chromium, driven by Playwright, on a Hub of the test's own.
import assert from "node:assert/strict";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { findProgram } from "../../lib/project/find_program.ts";
import { Machine, OWNER_TOKEN } from "./program.ts";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Starts the browser. `await using browser = await startBrowser()` closes it afterwards. */
export function startBrowser(args: string[] = []) {
  const executablePath = findProgram("chromium", Deno.env.toObject());
  assert.ok(executablePath, "Cannot find chromium on PATH: install Debian's package of that name");
  return chromium.launch({ executablePath, args });
}

/** Signs in on the sign-in page. */
export async function signIn(page: Page, token = OWNER_TOKEN) {
  await page.getByLabel("owner's token").fill(token);
  await press(page, "Sign in");
  await page.getByRole("navigation", { name: "Main" }).waitFor();
}

/** A new browser profile on a Hub's sign-in page. `troubles` gathers script errors, refusals and outside requests. */
export async function visit(browser: Browser, url: string, options: BrowserContextOptions = DESKTOP) {
  const page = await (await browser.newContext({ baseURL: url, ...options })).newPage();
  const troubles: string[] = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => troubles.push(String(error)));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && troubles.push(message.text()));
  page.on("dialog", (dialog) => (troubles.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on("request", (request) => request.url().startsWith(url) || troubles.push(`request: ${request.url()}`));
  await page.goto("/");
  return { page, troubles };
}

/** Presses the button, or folds open the form, that has exactly this name. */
export function press(page: Page, name: string) {
  const summary = page.locator("summary").filter({ hasText: new RegExp(`^${RegExp.escape(name)}$`) });
  return page.getByRole("button", { name, exact: true }).or(summary).or(page.locator(`summary[aria-label="${name}"]`))
    .filter({ visible: true }).first().click();
}

/** Waits until the page shows this text. */
export function sees(page: Page, text: string | RegExp, within = "body") {
  return page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
}

/** A running Hub with one thread, and a browser that is signed in to it. Disposing of it checks for `troubles`. */
export async function dashboard(options?: BrowserContextOptions) {
  await using stack = new AsyncDisposableStack();
  const machine = stack.use(new Machine());
  // A scheduled poll would take issues from under a test's own import.
  const hub = stack.use(await machine.serve({ env: { ADHD_HUB_FORGE_INBOX_CRON: "0 0 29 2 *" } }));
  const browser = stack.use(await startBrowser());
  const start = { title: "Fix the login redirect", goal: "Land on the page asked for", resume_step: "Open auth.ts" };
  const { thread_id } = await hub.call("upsert_progress", {
    ...start,
    project_slug: "app",
    next_steps: ["One", "Two"],
  });
  const { page, troubles } = await visit(browser, hub.url, options);
  await signIn(page);
  const kept = stack.move();
  return {
    machine,
    hub,
    page,
    thread_id: thread_id as string,
    thread: (id = thread_id) => hub.call("read_thread", { thread_id: id }),
    async [Symbol.asyncDispose]() {
      await kept.disposeAsync();
      assert.deepEqual(troubles, []);
    },
  };
}
