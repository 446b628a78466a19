// The main loop with no shell and no agent, so that the release workflow can run it on every system's binary.
import assert from "node:assert/strict";
import { VERSION } from "../../lib/base/version.ts";
import { claudePayloads, readAnswer } from "../support/hook_payloads.ts";
import { Machine } from "../support/program.ts";
import { stdioServer } from "../support/stdio_server.ts";

const CUE = "Open login.ts and encode returnTo";

function machineWithSystemEnv() {
  const machine = new Machine();
  // Windows cannot open a socket without SYSTEMROOT, and keeps git elsewhere.
  if (Deno.build.os === "windows") {
    for (const name of ["SYSTEMROOT", "PATH"]) {
      machine.env[name] = Deno.env.get(name)!;
    }
  }
  return machine;
}

Deno.test("the program guards a session, saves over MCP, and briefs the next session", async () => {
  using machine = machineWithSystemEnv();
  assert.equal((await machine.run(["--version"])).stdout, `adhd-hub ${VERSION}\n`);
  const cwd = await machine.repository();
  await machine.json(["setup", ".", "--continuity-guard", "--agents", "claude"], { cwd });
  const agent = claudePayloads(cwd);
  const run = async (command: string, input: object) =>
    (await machine.run(command.split(" "), { cwd, stdin: `${JSON.stringify(input)}\n` })).stdout;
  const hook = async (payload: object) => readAnswer(await run("guard hook --adapter claude .", payload));
  await using server = await stdioServer(machine, { cwd });
  async function callTool(name: string, input: object) {
    const result = await server.attempt(name, input);
    await hook(agent.call(`mcp__adhd-hub__${name}`, input, result.content[0].text).after);
    return result.structuredContent;
  }

  assert.match((await hook(agent.write().before)).block!, /upsert_progress/);
  assert.ok((await hook(agent.shell("rm README.md").before)).block);
  const { thread_id } = await callTool("upsert_progress", { title: "Fix login redirect" });
  const write = agent.write();
  assert.equal((await hook(write.before)).block, undefined);
  await hook(write.after);
  assert.match((await hook(agent.stop())).block!, /pause_thread/);
  await callTool("pause_thread", { thread_id, next_step: CUE });
  assert.equal((await hook(agent.stop())).block, undefined);
  assert.match(await run("brief --adapter claude .", {}), RegExp(CUE));
});

Deno.test("the program serves a Hub that another machine saves to and searches", async () => {
  using host = machineWithSystemEnv(), client = machineWithSystemEnv();
  const hub = await host.serve();
  try {
    await client.json(["add", "Fix login redirect"], { env: hub.clientEnv });
    assert.match((await client.run(["search", "redirects"], { env: hub.clientEnv })).stdout, /Fix login redirect/);
    assert.equal((await hub.call("list_open_threads")).total, 1);
  } finally {
    await hub.stop("SIGKILL");
  }
});
