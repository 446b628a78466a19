import assert from "node:assert/strict";
import { GITHUB_TOKEN } from "../../tests/support/fake_github.ts";
import { memoryInbox } from "../../tests/support/memory_inbox.ts";
import { ownCall } from "../hub/context.ts";
import { memoryHub } from "../hub/open_hub.ts";
import { invoker, runOperation } from "../hub/operation.ts";
import { forgeOperations } from "./operations.ts";

Deno.test("no inbox operation is open to an agent's token", async () => {
  const call = { ...ownCall(memoryHub()), role: "agent" as const };
  for (const name of Object.keys(forgeOperations)) {
    await assert.rejects(runOperation(forgeOperations, name, call, {}), { code: "forbidden" });
  }
});

Deno.test("tokens and the webhook's secret are in no reply and no table", async () => {
  const { invoke, holds } = await memoryInbox();
  const replies = JSON.stringify([
    await invoke("set_inbox_settings", { webhook_secret: GITHUB_TOKEN }),
    await invoke("add_inbox_repository", { repo: "https://github.test/o/r" }),
    await invoke("test_inbox_repositories", {}),
    await invoke("import_inbox", {}),
    await invoke("inbox_status", {}),
  ]);
  assert.match(replies, /Connected/);
  assert.ok(!replies.includes(GITHUB_TOKEN) && !holds(GITHUB_TOKEN));
});

Deno.test("with either switch off, the forge is not asked and the report says why", async () => {
  const { github, invoke } = await memoryInbox();
  for (const board_enabled of [true, false]) {
    await invoke("set_inbox_settings", { board_enabled, inbox_enabled: !board_enabled });
    assert.match((await invoke("import_inbox", {})).notice!, /Import is off/);
  }
  assert.deepEqual(github.log, []);
});

Deno.test("the environment sets a repository and settings, which cannot then be changed on the Hub", async () => {
  const env = {
    ADHD_HUB_FORGE_PROVIDER: "gitea",
    ADHD_HUB_FORGE_BASE_URL: "https://git.test/",
    ADHD_HUB_FORGE_OWNER: "o",
    ADHD_HUB_FORGE_REPO: "r",
    ADHD_HUB_FORGE_BOARD_ENABLED: "True",
    ADHD_HUB_FORGE_BOARD_INBOX_AUTHORS: " Alice, @claude[bot],,\r\n",
  };
  const invoke = invoker(forgeOperations, ownCall(memoryHub(undefined, env)));
  const settings = await invoke("set_inbox_settings", { board_enabled: true, inbox_enabled: true });
  assert.deepEqual([settings.board_enabled, settings.inbox_authors], [true, ["alice", "claude[bot]"]]);
  assert.equal((await invoke("list_inbox_repositories", {})).repositories[0]?.url, "https://git.test/o/r");
  await assert.rejects(invoke("allow_inbox_author", { login: "bob" }), /BOARD_INBOX_AUTHORS sets it/);
  await assert.rejects(invoke("remove_inbox_repository", { repo: "o/r" }), /ADHD_HUB_FORGE_REPO sets it/);
  await assert.rejects(invoke("allow_inbox_author", { login: "*" }), /give a login/);
  env.ADHD_HUB_FORGE_BOARD_ENABLED = "maybe";
  await assert.rejects(invoke("inbox_status", {}), /BOARD_ENABLED "maybe"/);
});
