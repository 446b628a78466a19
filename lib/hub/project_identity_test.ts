import assert from "node:assert/strict";
import { fails, inRepository, testHub } from "../../tests/support/test_hub.ts";
import type { Caller } from "./context.ts";

function resolver() {
  const hub = testHub();
  return {
    ...hub,
    slugOf: async (input: object, caller: Caller = {}) =>
      (await hub.from(caller)("resolve_project", input)).project_slug,
  };
}

Deno.test("every spelling of a remote is one project, and no credential is stored", async () => {
  const { slugOf, hub } = resolver();
  const urls = [
    "https://user:hunter2@Example.com/o/app.git",
    "git@example.com:o/app.git",
    "ssh://git@example.com:2222/o/App/",
    "example.com/o/app",
  ];
  for (const [n, repo_url] of urls.entries()) {
    assert.equal(await slugOf({ repo_url, workspace_path: n ? `/clone${n}` : "/src/app" }), "app");
  }
  assert.doesNotMatch(JSON.stringify(hub.store.all("SELECT * FROM project_keys")), /hunter2/);
});

Deno.test("two repositories that share a folder name, or a folder, are two projects", async () => {
  const { slugOf } = resolver();
  assert.equal(await slugOf({ workspace_path: "/a/api", repo_url: "https://example.com/one/api" }), "api");
  assert.equal(await slugOf({ workspace_path: "/b/api", repo_url: "https://example.com/two/api" }), "two-api");
  assert.equal(await slugOf({ workspace_path: "/c/api" }), "c-api");
  assert.equal(await slugOf({ workspace_path: "/d/c/api" }), "api-2");
  assert.equal(await slugOf({ workspace_path: "/a/api", repo_url: "https://example.com/three/api" }), "three-api");
  assert.equal(await slugOf({ workspace_path: "/b/api/src/deep" }), "two-api");
});

Deno.test("a repository keeps its project when it gains a remote", async () => {
  const { slugOf } = resolver();
  assert.equal(await slugOf({}, { ...inRepository(), repo_url: undefined }), "app");
  assert.equal(await slugOf({}, inRepository()), "app");
  assert.equal(await slugOf({ repo_url: "git@example.com:o/app" }), "app");
});

Deno.test("a registered folder covers all below it; one merely seen leaves repositories alone", async () => {
  const { slugOf, call } = resolver();
  assert.equal(await slugOf({ workspace_path: "/src" }), "src");
  assert.equal(await slugOf({}, { ...inRepository(), repo_url: undefined }), "app");
  await call("register_workspace", { workspace_path: "/client", project_slug: "Acme Work" });
  assert.equal(
    await slugOf({}, { workspace_path: "/client/site", in_repository: true, machine: "laptop" }),
    "acme-work",
  );
  assert.equal(await slugOf({ workspace_path: "/clientele" }), "clientele");
});

Deno.test("an explicit slug wins, in any script, and does not re-tie the caller's repository", async () => {
  const { slugOf } = resolver();
  assert.equal(await slugOf({}, inRepository()), "app");
  assert.equal(await slugOf({ project_slug: "Мой Проект", workspace_path: "/src/app" }, inRepository()), "мой-проект");
  assert.equal(await slugOf({}, inRepository()), "app");
  assert.equal(await slugOf({ workspace_path: "C:\\Users\\me\\日本語" }), "日本語");
});

Deno.test("reading creates nothing, and a person's passing folder gets no project", async () => {
  const { call, from } = resolver();
  assert.equal((await from(inRepository())("session_digest", {})).project_slug, "app");
  await fails(call("resolve_project", { project_slug: "app", create_if_missing: false }), "not_found");
  const added = await from({ workspace_path: "/home/me/Downloads", passing_through: true })("add_thread", {
    title: "Buy milk",
  });
  assert.equal(added.project_slug, "general");
});

Deno.test("rename and merge keep old slugs, remotes and counts working", async () => {
  const { call, from, start, slugOf } = resolver();
  await from(inRepository())("upsert_progress", { title: "One" });
  await start("Two", { project_slug: "shop" });
  await fails(call("rename_project", { project_slug: "app", new_slug: "shop" }), "conflict");
  await call("rename_project", { project_slug: "app", new_slug: "store" });
  assert.equal((await call("list_open_threads", { project_slug: "app" })).total, 1);
  assert.deepEqual(await call("merge_projects", { project_slug: "store", into: "shop" }), {
    project_slug: "shop",
    moved: 1,
  });
  assert.deepEqual([await slugOf({}, inRepository()), await slugOf({ project_slug: "app" })], ["shop", "shop"]);
  assert.deepEqual(
    (await call("list_projects", {})).items.map(({ project_slug, counts }) => [project_slug, counts.active]),
    [["shop", 2]],
  );
});

Deno.test("the progress page shows stored text as text", async () => {
  const { call, start } = resolver();
  await start("# <b>Bold</b> [x](y)", { next_steps: ["1. one\n# two"], content: "A note" });
  await call("mark_done", { thread_id: await start("Shipped") });
  const { markdown } = await call("get_progress_page", { project_slug: "app" });
  assert.match(markdown, /^### \\# \\<b\\>Bold\\<\/b\\> \\\[x\\\]\(y\)$/m);
  assert.match(markdown, /^- \[ \] 1\\\. one # two$/m);
  assert.match(markdown, /> 2027-01-04: A note\n\n## Done\n\n- 2027-01-04: Shipped$/);
});

Deno.test("a home folder claims nothing below it, and a relative path is refused", async () => {
  const { slugOf } = resolver();
  for (const workspace_path of ["/", "/home/me", "/home/me/code"]) await slugOf({ workspace_path });
  assert.equal(await slugOf({ workspace_path: "/home/me/code/shop" }), "shop");
  await fails(slugOf({ workspace_path: "." }), "invalid", /absolute path/);
});

Deno.test("Azure DevOps and Bitbucket Server remotes are equal over ssh and https", async () => {
  const { slugOf } = resolver();
  const pairs = [
    ["git@ssh.dev.azure.com:v3/org/team/repo", "https://org@dev.azure.com/org/team/_git/repo"],
    ["ssh://git@git.example.com:7999/team/tool.git", "https://git.example.com/scm/team/tool.git"],
  ];
  for (const [ssh, https] of pairs) assert.equal(await slugOf({ repo_url: ssh }), await slugOf({ repo_url: https }));
});

Deno.test("folders whose names make no slug are numbered without a gap", async () => {
  const { call } = testHub();
  const slugAt = async (workspace_path: string) => (await call("resolve_project", { workspace_path })).project_slug;
  assert.deepEqual([await slugAt("/_"), await slugAt("/__"), await slugAt("/___")], [
    "project",
    "project-2",
    "project-3",
  ]);
});

Deno.test("a title alone names a new project, and does not retitle the general one", async () => {
  const { call } = resolver();
  assert.deepEqual(await call("upsert_project", { title: "My Shop" }), { project_slug: "my-shop", title: "My Shop" });
});
