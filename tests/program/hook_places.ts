import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { findRepository } from "../../lib/base/git.ts";
import { diskWorkspace } from "../../lib/guard/disk_workspace.ts";
import { enrolmentPath } from "../../lib/guard/settings.ts";
import { coverReported, markReported, unsavedWork } from "../../lib/guard/unsaved.ts";
import { hookAt } from "../support/guard_hook.ts";
import { claudePayloads } from "../support/hook_payloads.ts";
import { Machine } from "../support/program.ts";

function unsavedIn(path: string, later = 0) {
  return unsavedWork(findRepository(path)!, Date.now() + later);
}

Deno.test("60 hooks at once lose no count, in two sessions", async () => {
  using machine = new Machine();
  const repo = await machine.repository();
  const hook = hookAt(machine, repo);
  await Promise.all(
    Array.from({ length: 60 }, (_, n) => hook.send(claudePayloads(repo, n % 3 ? "a" : "b").write(`${n}.ts`).after)),
  );
  for (const [session, count] of [["a", 40], ["b", 20]] as const) {
    const { mutations_since_checkpoint, unsaved_files } = await hook.status("--session", session);
    assert.deepEqual([mutations_since_checkpoint, unsaved_files.length], [count, count]);
  }
});

Deno.test("a subfolder with spaces, reached through a link, is judged against the repository", async () => {
  using machine = new Machine();
  const repo = await machine.repository("my app");
  Deno.mkdirSync(`${repo}/sub folder`);
  Deno.symlinkSync(repo, `${machine.home}/link`);
  const dir = `${machine.home}/link/sub folder`;
  const [hook, agent] = [hookAt(machine, dir), claudePayloads(dir)];
  assert.deepEqual(await hook.run(agent.write("../../outside.ts")), {});
  await hook.run(agent.hub("session_digest"));
  await hook.run(agent.write("new/é.ts"));
  await hook.run(agent.shell("touch ../top.ts ../.git/x"));
  assert.deepEqual((await hook.status()).unsaved_files, ["sub folder/new/é.ts", "top.ts"]);
});

Deno.test("worktrees share the state, and files are listed with their own worktree and branch", async () => {
  using machine = new Machine();
  const repo = await machine.repository();
  const [beside, nested] = [`${machine.home}/beside`, `${repo}/.claude/worktrees/nested`];
  for (const path of [beside, nested]) await machine.git(repo, "worktree", "add", "-q", path);
  Deno.writeTextFileSync(`${repo}/.gitignore`, ".claude/worktrees\n");
  await hookAt(machine, beside).send(claudePayloads(beside, "a").write("a.ts").after);
  // This session was started in the main tree, and has moved.
  await hookAt(machine, repo).send(claudePayloads(nested, "b").shell("touch b.ts").after);
  assert.deepEqual(
    unsavedIn(beside).map(({ session, worktree, branch, files }) => [session, worktree, branch, files]),
    [["b", nested, "nested", ["b.ts"]], ["a", beside, "beside", ["a.ts"]]],
  );
  assert.ok(!Deno.readTextFileSync(`${repo}/.git/adhd-hub/continuity-guard.json`).includes(machine.home));
});

Deno.test("a submodule is work for a session around it, and a repository to a session inside it", async () => {
  using machine = new Machine();
  const [repo, library] = [await machine.repository(), await machine.repository("library")];
  await machine.git(repo, "-c", "protocol.file.allow=always", "submodule", "add", "-q", library, "lib");
  await hookAt(machine, repo).send(claudePayloads(repo).write("lib/a.ts").after);
  await hookAt(machine, `${repo}/lib`).send(claudePayloads(`${repo}/lib`).write("b.ts").after);
  assert.deepEqual(
    [repo, `${repo}/lib`].flatMap((path) => unsavedIn(path)).map(({ worktree, files }) => [worktree, files]),
    [
      [repo, ["lib/a.ts"]],
      [`${repo}/lib`, ["b.ts"]],
    ],
  );
});

Deno.test("outside a repository, or not enrolled for a user-level hook, it passes and creates nothing", async () => {
  using machine = new Machine();
  assert.equal(await hookAt(machine, machine.home).answer(claudePayloads(machine.home).write().before), "{}");
  assert.deepEqual([...Deno.readDirSync(machine.home)], []);
  const repo = await machine.repository();
  const [hook, { before }] = [hookAt(machine, repo, ["--adapter=claude", "--private"]), claudePayloads(repo).write()];
  assert.equal(await hook.answer(before), "{}");
  assert.ok(!existsSync(`${repo}/.git/adhd-hub`));
  Deno.mkdirSync(`${repo}/.git/adhd-hub`);
  Deno.writeTextFileSync(enrolmentPath(findRepository(repo)!), "");
  assert.doesNotMatch((await hook.send(before)).block!, /\[ADHD\]/);
});

Deno.test("dropped work stays listed until it is reported, and then until a checkpoint in its worktree", async () => {
  using machine = new Machine();
  const repo = await machine.repository();
  const beside = `${machine.home}/beside`;
  await machine.git(repo, "worktree", "add", "-q", beside);
  const [hook, first] = [hookAt(machine, repo), claudePayloads(repo, "first")];
  const flags = (later?: number) => unsavedIn(repo, later).map(({ dropped, reported }) => ({ dropped, reported }));
  const checkpoint = (dir: string) =>
    hookAt(machine, dir).send(claudePayloads(dir, "second").hub("upsert_progress").after);
  const report = (work = unsavedIn(repo)) => markReported(findRepository(repo)!, work);

  await hook.send(first.write("a.ts").after);
  assert.deepEqual([flags()[0]!.dropped, flags(30 * 60_000)[0]!.dropped], [false, true]);
  const listedEarlier = unsavedIn(repo);
  await hook.send(first.write("b.ts").after);
  await hook.send(first.event("SessionEnd"));
  report(listedEarlier);
  await checkpoint(repo);
  assert.deepEqual(flags(100 * 3_600_000), [{ dropped: true, reported: false }]);
  report();
  await checkpoint(beside);
  assert.deepEqual([flags(), flags(48 * 3_600_000)], [[{ dropped: true, reported: true }], []]);
  await checkpoint(repo);
  assert.deepEqual(flags(), []);
  await hook.send(first.write("c.ts").after);
  report();
  coverReported(findRepository(repo)!);
  assert.deepEqual(flags(), []);
});

Deno.test("the guard and git agree on which files are ignored", async () => {
  using machine = new Machine();
  const repo = await machine.repository();
  Deno.mkdirSync(`${repo}/web`);
  const rules =
    "# note\r\n/target\r\n*.log\n!keep.log\nout/\n!out/kept\ndocs/*.html\n**/gen/**\na/**/z\n*.py[co]\nx[!0-9]?\n\\#hash\n";
  Deno.writeTextFileSync(`${repo}/.gitignore`, `\ufeff${rules}`);
  Deno.writeTextFileSync(`${repo}/web/.gitignore`, "/dist\n!*.log\n");
  Deno.writeTextFileSync(`${repo}/.git/info/exclude`, "mine\n");
  const paths = ("target/a src/target a.log src/b.log keep.log out/a out/kept src/out/a docs/a.html docs/api/a.html " +
    "gen/a src/gen/a/b gen a/z a/b/c/z b/a/z m.pyo m.py xa1 x11 #hash web/dist/a dist/a web/a.log mine src/a.ts").split(
      " ",
    );
  const workspace = diskWorkspace(findRepository(repo)!, machine.home);
  const ignored = paths.filter((path) => workspace.ignores(workspace.locate(`${repo}/${path}`)!));
  assert.deepEqual(ignored, (await machine.git(repo, "check-ignore", ...paths)).trim().split("\n"));
});
