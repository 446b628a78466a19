// Every page of the demo, in both themes, on a desktop and on a phone of 360 pixels.
import assert from "node:assert/strict";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { VIEWS } from "../../lib/ui/routes.ts";
import { DESKTOP, PHONE, press, sees, signIn, startBrowser, visit } from "../support/browser.ts";
import { eventually } from "../support/eventually.ts";
import { Machine } from "../support/program.ts";

const RULES = { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], resultTypes: ["violations"] };

/** What is wrong with the page as it stands. */
async function faultsOf(page: Page, width: number) {
  await page.evaluate(`globalThis.axe || (() => { ${axe.source} })()`);
  const { violations }: axe.AxeResults = await page.evaluate(`axe.run(${JSON.stringify(RULES)})`);
  const wide = await page.evaluate<number>("document.documentElement.scrollWidth") > width;
  return [
    ...violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
    ...wide ? ["too wide"] : [],
  ];
}

Deno.test("axe finds nothing, and nothing scrolls sideways", async (t) => {
  using machine = new Machine();
  await using hub = await machine.serve({ args: ["--demo"] });
  await using browser = await startBrowser();
  await eventually(() => /token: \w+\s/.test(hub.log()));
  const token = /token: (\w+)/.exec(hub.log())![1]!;

  for (const [device, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    for (const colorScheme of ["light", "dark"] as const) {
      await t.step(`${device}, ${colorScheme}`, async () => {
        const { page, troubles } = await visit(browser, hub.url, { ...screen, colorScheme, reducedMotion: "reduce" });
        async function check(what: string) {
          troubles.push(...(await faultsOf(page, screen.viewport.width)).map((fault) => `${what}: ${fault}`));
        }
        await check("sign-in");
        await page.evaluate(`document.body.insertAdjacentHTML("beforeend", "<img id=flaw width=2000 height=9>")`);
        assert.deepEqual(await faultsOf(page, screen.viewport.width), ["image-alt: #flaw", "too wide"]);
        await page.reload();
        await signIn(page, token);
        const cue = (await page.locator(".cue").boundingBox())!;
        assert.ok(cue.y + cue.height < screen.viewport.height / 2, "the next step is in the top half of the screen");
        const lead = (await page.locator(".lead h2 a").getAttribute("href"))!;

        await page.goto("/ui/work?q=emails");
        await check("search");
        const imported = (await page.locator("a.row").first().getAttribute("href"))!.split("/").pop()!;
        for (const path of [...Object.keys(VIEWS), lead, "/ui/nowhere"]) {
          await page.goto(`${path.replace(":thread_id", imported)}?n=1`, { waitUntil: "load" });
          await check(path);
          const folded = "details:not([open])";
          if (!await page.locator(folded).count()) continue;
          await page.evaluate(`document.querySelectorAll("${folded}").forEach((it) => it.open = true)`);
          await check(`${path}, unfolded`);
        }

        await page.goto("/ui/");
        await page.getByLabel("Capture").fill("x".repeat(301));
        await press(page, "Add");
        await sees(page, "longer than the limit");
        await check("a refusal");
        await page.getByLabel("Capture").fill("x".repeat(300));
        await press(page, "Add");
        await sees(page, "Captured");
        await check("a notice");
        await page.locator(".tick").first().click();
        await sees(page, "Ticked off");
        await fetch(`${hub.url}/api/progress`, {
          method: "POST",
          headers: { authorization: `Bearer ${token}` },
          body: JSON.stringify({ thread_id: lead.split("/").pop(), next_steps: ["A new", "plan"] }),
        }).then((response) => response.text());
        await press(page, "Undo");
        await sees(page, "Undo it anyway");
        await check("an undo that asks first");
        await page.goto("/ui/work");
        await check("a title without spaces");
        if (device === "phone") {
          await press(page, "All projects");
          await sees(page, "homelab", "#projects");
          await check("the menu of projects");
        }
        await page.keyboard.press("?");
        await check("shortcuts");
        await page.goto("/ui/settings/tokens");
        await press(page, "Revoke");
        await sees(page, "cannot be brought back");
        await check("revoking");
        await page.keyboard.press("Escape");
        await page.getByLabel("Name of a new token").fill(`${device} ${colorScheme}`);
        await press(page, "Create token");
        await sees(page, "only this once");
        await check("a new token");
        await page.context().close();
        assert.deepEqual(troubles, []);
      });
    }
  }
});
