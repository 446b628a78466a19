// Whatever the skill, the denials and the follow-ups tell an agent to do must exist and work.
import assert from "node:assert/strict";
import { DEFAULT_CONFIG } from "../../lib/guard/config.ts";
import { startInstalledServer } from "../support/agents/tool_client.ts";
import { claudePayloads, readAnswer } from "../support/hook_payloads.ts";
import { Machine, ROOT } from "../support/program.ts";

const SKILL = Deno.readTextFileSync(`${ROOT}/skills/adhd-hub-session/SKILL.md`);
const MESSAGES = Deno.readTextFileSync(`${ROOT}/lib/guard/messages.ts`).replace(/^\s*(?:\/\/|\/\*\*).*/gm, "");
const TEXTS = SKILL + MESSAGES;

/** What a command needs beyond the words that the texts give. There is no forge here, so the issue is only printed. */
const COMPLETED_BY: Record<string, string> = { save: ' "A note"', pause: ' "Open login.ts"', handoff: " --print" };

const all = (pattern: RegExp) => [...new Set([...TEXTS.matchAll(pattern)].map(([, found]) => found!))];

async function guardedProject(machine: Machine) {
  const cwd = await machine.repository();
  await machine.json(["setup", "--continuity-guard", "--agents", "claude"], { cwd });
  const judge = async (command: string) => {
    const stdin = JSON.stringify(claudePayloads(cwd, crypto.randomUUID()).shell(command).before);
    return readAnswer((await machine.run(["guard", "hook", "--adapter", "claude", cwd], { stdin })).stdout);
  };
  assert.ok((await judge("rm a.ts")).block);
  return { cwd, judge };
}

Deno.test("every command that they name is let through by the guard, and runs", async () => {
  using machine = new Machine();
  const { cwd, judge } = await guardedProject(machine);
  const commands = all(/`(adhd-hub (?!guard:)[a-z][^`\\]*)\\?`/g);
  assert.ok(commands.length >= 7, commands.join());
  for (const command of commands) {
    await machine.json(["add", `Try ${command}`], { cwd });
    const line = command + (COMPLETED_BY[command.split(" ")[1]!] ?? "");
    assert.equal((await judge(line)).block, undefined, line);
    const { code, stdout, stderr } = await machine.exec("sh", ["-c", line], { cwd });
    assert.equal(code, 0, `${line}: ${stdout}${stderr}`);
    await machine.run(["done"], { cwd });
  }
});

Deno.test("every tool that they name is listed and can be called, and every other name is an argument", async () => {
  using machine = new Machine();
  const { cwd } = await guardedProject(machine);
  await using server = await startInstalledServer(machine, cwd, ".mcp.json");
  const { tools } = await server.listTools();
  const known = [
    ...tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties ?? {})),
    ...Object.keys(DEFAULT_CONFIG),
    "needs_thread_selection",
  ];
  const names = all(/\b([a-z]+(?:_[a-z]+)+)\b/g).filter((name) => !known.includes(name));
  assert.ok(names.length >= 9, names.join());
  for (const name of names) {
    assert.ok(tools.some((tool) => tool.name === name), `${name} is neither a listed tool nor an argument`);
    const opened = await server.callTool({ name: "upsert_progress", arguments: { title: name } });
    const { thread_id } = opened.structuredContent as { thread_id: string };
    const input = { thread_id, query: "login", next_step: "Open login.ts", message: "Stretch", kind: "session" };
    const { isError, content } = await server.callTool({ name, arguments: input });
    assert.ok(!isError, `${name}: ${JSON.stringify(content)}`);
  }
});

Deno.test("the skill's example issue is let through by the guard, and clears its gate", async () => {
  using machine = new Machine();
  const { cwd } = await guardedProject(machine);
  const agent = claudePayloads(cwd);
  const filing = agent.shell(/```sh\n([^]*?)```/.exec(SKILL)![1]!, "https://github.com/o/r/issues/7\n");
  for (const payload of [filing.before, filing.after, agent.write().before]) {
    const { stdout } = await machine.run(["guard", "hook", cwd], { stdin: JSON.stringify(payload) });
    assert.equal(readAnswer(stdout).block, undefined);
  }
});
