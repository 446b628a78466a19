// Issue sync, set up and used through the dashboard, against a real Gitea.
import assert from "node:assert/strict";
import { dashboard, press, sees } from "../support/browser.ts";
import { startGitea } from "../support/gitea.ts";

const SYNC = "/ui/settings/issue-sync";

Deno.test("the dashboard and a real Gitea", async (t) => {
  await using gitea = await startGitea();
  await using at = await dashboard();
  const { page, hub, thread } = at;
  const repo = await gitea.repository("app");
  const { number } = await repo.open("[ADHD] Ship the export", "## Goal\nFirst goal\n\n## Resume\nOpen export.ts");
  const imported = async (title: string) => (await hub.call("search_work", { query: title })).hits[0].thread_id;

  async function importInbox(counts: string) {
    await page.goto(SYNC);
    await press(page, "Import issue inbox");
    await sees(page, counts);
  }

  await t.step("set up Issue sync, and import", async () => {
    await page.getByRole("link", { name: "Settings" }).click();
    await page.getByRole("link", { name: "Issue sync" }).click();
    await page.getByLabel("Repository address").fill(repo.url);
    await page.getByLabel("Access token").fill(gitea.tokens.alice);
    await press(page, "Add repository");
    await press(page, "Test connection");
    await sees(page, "Connected.");
    await page.getByLabel("Board and issues").check();
    await page.getByLabel("Import agent issues").check();
    await importInbox("0 imported");
    await sees(page, "Allow alice");
    await page.getByLabel("Inbox authors").fill("alice");
    await press(page, "Save");
    await sees(page, "Saved.");
    await importInbox("1 imported, 0 refreshed, 0 unchanged, 0 to review.");
    assert.ok(!(await page.content()).includes(gitea.tokens.alice));
  });

  const ways = {
    "Use forge version": "Forge 0",
    "Keep Hub version": "Hub 1",
    "Merge/edit manually": "Hub 2 and forge",
  };
  for (const [round, [way, goal]] of Object.entries(ways).entries()) {
    await t.step(`settle a conflict: ${way}`, async () => {
      const thread_id = await imported("Ship the export");
      await hub.call("edit_thread", { thread_id, goal: `Hub ${round}` });
      await repo.edit(number, { body: `## Goal\nForge ${round}\n\n## Resume\nOpen export.ts` });
      await importInbox("1 to review");
      await page.goto("/ui/work");
      await page.getByRole("link", { name: /Ship the export.*Source conflict/ }).click();
      await page.getByRole("link", { name: "Refresh from source issue" }).click();
      await sees(page, "Changed on both sides");
      const previous = round ? `Forge ${round - 1}` : "First goal";
      assert.deepEqual(await page.locator(".comparison dd").allInnerTexts(), [
        previous,
        `Hub ${round}`,
        `Forge ${round}`,
      ]);
      await press(page, way);
      if (way.includes("manually")) {
        await page.keyboard.type(" and forge");
        await press(page, "Save the merge");
      }
      await sees(page, goal, ".continuity");
      assert.partialDeepStrictEqual(await thread(thread_id), { goal, source_state: "" });
      await importInbox("1 unchanged, 0 to review");
    });
  }

  await t.step("markup in fields, notes, issues and comments stays inert", async () => {
    // It would be fetched from this Gitea, which the browser's watch on outside requests would report.
    const image = `${gitea.url}/assets/img/logo.png`;
    const text = `marker </textarea>"><script>alert(1)</script><img src="${image}" onerror="alert(2)"> ` +
      `[a](javascript:alert(3)) <a href="javascript:alert(4)">b</a> ![c](${image})`;
    const issue = await repo.open(`[ADHD] ${text}`, `## Goal\n${text}\n\n## Next\n- ${text}\n\n## Resume\n${text}`);
    await gitea.api("alice", "POST", `${repo.path}/issues/${issue.number}/comments`, { body: `comment ${text}` });
    await importInbox("1 imported");
    const thread_id = await imported("marker");
    await hub.call("upsert_progress", { thread_id, goal: `${text} 2`, focus: text, content: text, source_tool: text });
    await hub.call("set_reminder", { thread_id, message: text });
    await hub.call("report_dropped_work", { id: text, files: [text], changed_ms_ago: 0, branch: text });
    const shared = await gitea.repository("shared", { shared: true });
    const held = await shared.open(`[ADHD] Held`, "Harmless");
    await new Promise((resolve) => setTimeout(resolve, 2100));
    await shared.edit(held.number, { title: `[ADHD] ${text}`, body: text }, "bob");
    await hub.call("add_inbox_repository", { repo: shared.url, token: gitea.tokens.alice });
    await importInbox("1 to review");

    const own = ["", "/history", "/source", "/activity", "/prompt", "/note?n=1"].map((end) =>
      `/ui/threads/${thread_id}${end}`
    );
    for (const path of ["/ui/", "/ui/work", `/ui/work?q=${encodeURIComponent(text)}`, SYNC, ...own]) {
      await page.goto(path);
      if (path === own[0]) await sees(page, "comment marker");
      assert.match(await page.content(), /marker/, path);
      assert.equal(await page.locator("main :is(script, img, [onerror], [href^=javascript])").count(), 0, path);
    }
  });

  await t.step("a held issue is accepted", async () => {
    await page.goto(SYNC);
    await press(page, "Accept");
    await sees(page, "Accepted.");
    assert.equal((await hub.call("inbox_status")).held_total, 0);
  });
});
