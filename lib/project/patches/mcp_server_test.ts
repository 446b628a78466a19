import assert from "node:assert/strict";
import { jsonServer, tomlServer } from "./mcp_server.ts";
import { readTable } from "./toml_table.ts";

const toml = tomlServer(["A", "B"]);

Deno.test("a server of the user's own under our name is neither changed nor removed", () => {
  for (
    const [patch, text] of [
      [jsonServer({ trust: true }), '{"mcpServers": {"adhd-hub": {"url": "https://hub.example/mcp"}}}'],
      [toml, '[mcp_servers."adhd-hub"]\nurl = "https://hub.example/mcp"\n'],
    ] as const
  ) assert.deepEqual([patch.add(text), patch.remove(text)], [text, text]);
});

Deno.test("the user's changes to our entry stay, and what it lacks is added", () => {
  const entry = { command: "adhd-hub", args: ["mcp-stdio", "--tools", "all"], trust: false, env: { MINE: "1" } };
  const json = jsonServer({ trust: true, env: { OURS: "2" } }).add(
    JSON.stringify({ mcpServers: { "adhd-hub": entry } }),
  );
  assert.deepEqual(JSON.parse(json).mcpServers["adhd-hub"], { ...entry, env: { MINE: "1", OURS: "2" } });

  const text = toml.add('[mcp_servers.adhd-hub]\ncommand = "adhd-hub"\nargs = ["mcp-stdio"]\nenv_vars = [\n"B", "C"]');
  const { env_vars, default_tools_approval_mode } = readTable(text, "mcp_servers.adhd-hub")!;
  assert.deepEqual([env_vars, default_tools_approval_mode], [["A", "B", "C"], "approve"]);
});

Deno.test("removal takes the tables below ours, and leaves what Codex and the user added after it", () => {
  const later = '\n# Work\n[projects."/a"]\ntrust_level = "trusted"\n';
  const text = `${
    toml.add('model = "m"\n')
  }\n[mcp_servers.adhd-hub.tools.mark_done]\napproval_mode = "prompt"\n${later}`;
  assert.equal(toml.remove(text), `model = "m"\n${later}`);
});

Deno.test("TOML that an added section would break is refused", () => {
  assert.throws(() => toml.add('mcp_servers = { other = { command = "x" } }\n'), /a \[section\] of its own/);
  assert.throws(() => toml.add("a = 1\nb =\n"), /not valid TOML \(line 2\)/);
});
