import assert from "node:assert/strict";
import { parse as parseJsonc } from "jsonc-parser";
import { BIN, Machine } from "../support/program.ts";
import { snapshot, writeTree } from "../support/tree.ts";

const EVERYTHING = ["setup", "--continuity-guard", "--project-skills", "--agents", "all"];
const JSON_FILES = [
  ".mcp.json",
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".cursor/hooks.json",
  ".cursor/mcp.json",
  ".codex/hooks.json",
  ".gemini/settings.json",
];
const OWN = {
  permissions: { allow: ["Bash(npm test)"] },
  mcpServers: { other: { command: "other", note: "é 日本" } },
  hooks: { Stop: [{ hooks: [{ type: "command", command: "./mine.sh" }] }], stop: [{ command: "./mine.sh" }] },
};

/** A project whose every JSON file holds `json`, and whose other files go through `asSaved`. */
function project(json: string, asSaved = (text: string) => text) {
  const files = {
    ...Object.fromEntries(JSON_FILES.map((path) => [path, json])),
    "AGENTS.md": "# Notes\n\nUse tabs.\n",
    "CLAUDE.md": "Be brief.\n",
    "adhd-hub.toml": "# Ours\n",
    ".codex/config.toml": '# Ours\nmodel = "m"\n\n[mcp_servers.other]\ncommand = "other" # why\n',
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, asSaved(text)]));
}

const pretty = `${JSON.stringify(OWN, null, 2)}\n`;
const AS_PEOPLE_SAVE_THEM = {
  "no files": {},
  "tidy files": project(pretty),
  "tabs and no last line ending": project(JSON.stringify(OWN, null, "\t"), (text) => text.trimEnd()),
  "one line": project(JSON.stringify(OWN)),
  "a BOM and CRLF": project(pretty, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`),
  "comments and trailing commas": project(`// Top\n${pretty.replace(/([\]}"])\n(?=\s*[\]}])/g, "$1, // why\n")}\n\n`),
  "empty files": project("", () => ""),
  "a BOM alone": project("", () => "\uFEFF"),
  "empty containers": project('{ "version": 1, "hooks": { "Stop": [ ] }, "mcpServers": {}, "permissions": {\n} }'),
  "empty objects": project("{}"),
  "empty folders": { ".claude/hooks/": "", ".codex/": "" },
  "our own entries, typed by hand": {
    ".mcp.json": '{"mcpServers":{"adhd-hub":{"command":"adhd-hub","args":["mcp-stdio"]}}}',
    ".claude/settings.json": '{"permissions":{"allow":["mcp__adhd-hub","Read"]}}',
    "CLAUDE.md": "@AGENTS.md\n",
  },
};

for (const [name, files] of Object.entries(AS_PEOPLE_SAVE_THEM)) {
  Deno.test(`with ${name}, setup twice changes nothing and uninstall restores every byte`, async () => {
    using machine = new Machine();
    const cwd = await machine.repository("my app");
    writeTree(cwd, files);
    const before = snapshot(cwd);
    await machine.json([...EVERYTHING, "--dry-run"], { cwd });
    assert.deepEqual(snapshot(cwd), before);

    await machine.json(["setup"], { cwd });
    await machine.json(EVERYTHING, { cwd });
    const wired = snapshot(cwd);
    for (const path of JSON_FILES) {
      const errors: never[] = [];
      const text = Deno.readTextFileSync(`${cwd}/${path}`).replace("\uFEFF", "");
      assert.match(JSON.stringify(parseJsonc(text, errors, { allowTrailingComma: true })), /adhd-hub/);
      assert.deepEqual(errors, []);
      if (name.includes("CRLF")) assert.doesNotMatch(text, /[^\r]\n/);
    }
    await machine.json(EVERYTHING, { cwd });
    await machine.json(["sync-project", "--check"], { cwd });
    assert.deepEqual(snapshot(cwd), wired);

    await machine.json(["setup", "--uninstall"], { cwd });
    assert.deepEqual(snapshot(cwd), before);
  });
}

Deno.test("edits made after setup survive uninstall, even on a machine that did not run setup", async () => {
  using machine = new Machine(), teammate = new Machine();
  const cwd = await machine.repository();
  await machine.json(EVERYTHING, { cwd });
  const settings = JSON.parse(Deno.readTextFileSync(`${cwd}/.claude/settings.json`));
  settings.hooks.Stop.push(OWN.hooks.Stop[0]);
  writeTree(cwd, {
    ".claude/settings.json": JSON.stringify(settings),
    "adhd-hub.toml": '[continuity_guard]\nmode="off"',
  });
  Deno.writeTextFileSync(`${cwd}/AGENTS.md`, "Mine\n", { append: true });
  await teammate.json(["setup", "--uninstall"], { cwd });
  assert.deepEqual(Object.keys(snapshot(cwd, [".git"])).sort(), [
    ".claude",
    ".claude/settings.json",
    "AGENTS.md",
    "adhd-hub.toml",
  ]);
  assert.equal(
    Deno.readTextFileSync(`${cwd}/.claude/settings.json`),
    JSON.stringify({ hooks: { Stop: OWN.hooks.Stop } }),
  );
  assert.equal(Deno.readTextFileSync(`${cwd}/AGENTS.md`), "Mine\n");
});

Deno.test("the default is Claude Code, Cursor and any agent found, with no guard; the choice then holds", async () => {
  using machine = new Machine();
  const [first, second] = [await machine.repository("a"), await machine.repository("b")];
  const wired = async (...args: string[]) => {
    const { agents, features } = await machine.json(["setup", ...args]);
    return [...agents, ...features].join(" ");
  };
  writeTree(machine.home, { ".gemini/": "", "a/.codex/": "", "a/deep/": "" });
  assert.equal(await wired(`${first}/deep`), "claude cursor codex gemini hub");
  assert.doesNotMatch(JSON.stringify(snapshot(first, [".git"])), /guard hook|guard\.sh/);
  assert.equal(await wired(second, "--agents", "Claude-Code", "--continuity-guard"), "claude hub guard");
  assert.equal(await wired(second), "claude hub guard");
  assert.equal(await wired(second, "--agents", "codex"), "claude codex hub guard");
  await machine.json(["setup", second, "--uninstall", "--agents", "claude"]);
  assert.equal(await wired(second), "codex hub guard");
});

Deno.test("what is committed holds no token, address or absolute path, and the block is under 2 KB", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  await machine.json(EVERYTHING, { cwd, env: { ADHD_HUB_URL: "https://hub.example", ADHD_HUB_AUTH_TOKEN: "s3cret" } });
  const everything = JSON.stringify(snapshot(cwd, [".git"]));
  for (const leak of ["hub.example", "s3cret", machine.home, BIN]) assert.ok(!everything.includes(leak), leak);
  assert.ok(Deno.statSync(`${cwd}/AGENTS.md`).size < 2000);
  assert.doesNotMatch(await machine.git(cwd, "status", "--porcelain", "-uall"), /settings\.local/);
});

Deno.test("a file that cannot be edited safely is named and left alone, and the others are written", async () => {
  const cases: [string, string | Uint8Array, RegExp][] = [
    [".claude/settings.json", '{\n  "a": 1\n  "b": 2\n}', /comma expected on line 3/],
    [".mcp.json", '{"mcpServers": []}', /"mcpServers" is not an object/],
    [".cursor/hooks.json", new Uint8Array([0xff, 0xfe, 0x7b, 0, 0x7d, 0]), /not saved as UTF-8/],
    [".gemini/settings.json", "[".repeat(200_000), /Cannot manage/],
    [".codex/config.toml", "model = \n", /not valid TOML \(line 1\)/],
    ["AGENTS.md", "<!-- adhd-hub:project-agent:start -->\nMine\n", /exactly one/],
  ];
  using machine = new Machine();
  const cwd = await machine.repository();
  writeTree(cwd, Object.fromEntries(cases));
  const before = snapshot(cwd);
  const { code, stdout } = await machine.run(EVERYTHING, { cwd });
  assert.equal(code, 1);
  const after = snapshot(cwd);
  for (const [path, , cause] of cases) {
    assert.match(stdout.split("\n").find((line) => line.startsWith(`Cannot manage ${path}:`)) ?? stdout, cause);
    assert.equal(after[path], before[path]);
  }
  assert.match(after[".codex/hooks.json"]!, /guard hook/);
});

Deno.test("a link out of the project is refused, and a link inside it is followed", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  writeTree(machine.home, { "outside/mcp.json": "{}", "app/AGENTS.md": "Mine\n" });
  const links = {
    ".cursor": "../outside",
    ".mcp.json": "../outside/new.json",
    "GEMINI.md": ".git/config",
    "CLAUDE.md": "AGENTS.md",
  };
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, `${cwd}/${name}`);
  const [before, outside] = [snapshot(cwd), snapshot(`${machine.home}/outside`)];
  const { code, stdout } = await machine.run(EVERYTHING, { cwd });
  assert.equal(code, 1);
  for (const path of [".cursor/mcp.json", ".mcp.json", "GEMINI.md"]) {
    assert.match(stdout, RegExp(`${path}: a symbolic`));
  }
  assert.deepEqual(snapshot(`${machine.home}/outside`), outside);
  assert.doesNotMatch(Deno.readTextFileSync(`${cwd}/AGENTS.md`), /@AGENTS/);
  await machine.json(["setup", "--uninstall"], { cwd });
  assert.deepEqual(snapshot(cwd), before);
});

Deno.test("an agent whose only settings file was refused is wired once that is mended", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  writeTree(cwd, { ".gemini/settings.json": "{" });
  assert.equal((await machine.run(["setup"], { cwd })).code, 1);
  writeTree(cwd, { ".gemini/settings.json": "{}" });
  await machine.json(["setup"], { cwd });
  assert.match(Deno.readTextFileSync(`${cwd}/.gemini/settings.json`), /mcp-stdio/);
});

Deno.test("the exclude line that worktrees share goes with the last of them", async () => {
  using machine = new Machine();
  const [main, linked] = [await machine.repository(), `${machine.home}/linked`];
  await machine.git(main, "worktree", "add", "-q", linked);
  const exclude = () => Deno.readTextFileSync(`${main}/.git/info/exclude`);
  const before = exclude();
  for (const [first, last] of [[main, linked], [linked, main]] as const) {
    for (const tree of [main, linked]) await machine.json(["setup", tree]);
    await machine.json(["setup", first, "--uninstall"]);
    assert.doesNotMatch(await machine.git(last, "status", "--short", "-uall"), /settings\.local/);
    await machine.json(["setup", last, "--uninstall"]);
    assert.equal(exclude(), before);
  }
});

Deno.test("off PATH, setup prints the line that puts the program on it", async () => {
  using machine = new Machine();
  const env = { PATH: "/usr/bin:/bin" };
  const { stdout } = await machine.run(["setup", await machine.repository()], { env });
  assert.match(stdout, /not on PATH/);
  const fixed = await machine.exec("sh", ["-c", `${/^export .*/m.exec(stdout)}; adhd-hub --version`], { env });
  assert.match(fixed.stdout, /^adhd-hub \d/);
});

Deno.test("wrong usage is named, and writes nothing", async () => {
  using machine = new Machine();
  const cwd = await machine.repository();
  const before = snapshot(cwd);
  for (
    const [args, status, message] of [
      [["--agents", "claude,copilot"], 2, /not "copilot"/],
      [["--all"], 2, /--all goes with --uninstall/],
      [["--private", "--project-skills"], 2, /leaves the work tree alone/],
      [["missing"], 1, /"missing" is not a folder/],
      [[machine.home], 1, /your home folder/],
    ] as const
  ) {
    const { code, stderr } = await machine.run(["setup", ...args], { cwd });
    assert.equal(code, status);
    assert.match(stderr, message);
  }
  assert.deepEqual(snapshot(cwd), before);
});
