// The whole cost of one hook call, as Claude Code pays it: a shell, the installed wrapper, the launcher and Deno.
import assert from "node:assert/strict";
import { DEFAULT_CONFIG } from "../../lib/guard/config.ts";
import { MAX_STATE_SIZE, State } from "../../lib/guard/state.ts";
import { claudePayloads, readAnswer } from "../../tests/support/hook_payloads.ts";
import { Machine } from "../../tests/support/program.ts";
import { installedTool } from "../../tests/support/tools.ts";
import { emptyProgram } from "./empty_program.ts";
import { ms, type Row, timeEach } from "./measure.ts";

const ROUNDS = 100;
const COMMAND =
  `cd src && sed -i 's/old/new/' parser.ts && npm test 2>&1 | tail -20 && git commit -am "Fix the parser"`;

/** Other agents' sessions, up to just under the size at which the oldest would be dropped. */
function fullState(): string {
  const state = new State();
  while (state.serialize().length < 0.85 * MAX_STATE_SIZE) {
    const files = Array.from({ length: 12 }, (_, index) => `src/feature/module-${index}.ts`);
    const unsaved = [{ worktree: "../", branch: "main", files, more: 0, changedAt: Date.now(), reported: false }];
    state.enter(crypto.randomUUID(), "claude", DEFAULT_CONFIG, Date.now()).unsaved = unsaved;
  }
  return state.serialize();
}

/** Times each kind of event beside an empty Deno program and cc-safety-net. */
export async function run(): Promise<Row[]> {
  using machine = new Machine();
  // Deno replays its cache's log at each start, and the tests' shared cache holds every earlier build.
  machine.env.DENO_DIR = `${machine.home}/deno`;
  const cwd = await machine.repository();
  await machine.json(["setup", ".", "--continuity-guard", "--agents", "claude"], { cwd });
  Deno.writeTextFileSync(`${cwd}/.gitignore`, "dist/\n*.log\n.env*\n");
  Deno.mkdirSync(`${cwd}/src`);
  for (const file of ["a.ts", "parser.ts"]) {
    Deno.writeTextFileSync(`${cwd}/src/${file}`, "const a = 1;\nconst b = 2;\n");
  }
  Deno.mkdirSync(`${cwd}/.git/adhd-hub`, { recursive: true });
  Deno.writeTextFileSync(`${cwd}/.git/adhd-hub/continuity-guard.json`, fullState());
  const { hooks } = JSON.parse(Deno.readTextFileSync(`${cwd}/.claude/settings.json`));

  const send = async (payload: Record<string, unknown>, env = {}, command?: string) => {
    const line = command ?? hooks[String(payload.hook_event_name)][0].hooks[0].command;
    const options = { cwd, stdin: JSON.stringify(payload), env: { CLAUDE_PROJECT_DIR: cwd, ...env } };
    const { code, stdout, stderr } = await machine.exec("sh", ["-c", line], options);
    assert.equal(code, 0, stderr);
    return readAnswer(stdout);
  };
  const agent = claudePayloads(cwd);
  const edit = () => agent.edit("src/a.ts", "const a = 1;\nconst b = 2;", "const a = 2;\nconst b = 3;");
  // A hook that failed open would look fast, so first see that it judges.
  assert.ok((await send(edit().before)).block);
  assert.ok((await send(agent.shell(COMMAND).before)).block);
  await send(agent.hub("upsert_progress").after);

  const events: [what: string, limit: number, payload: () => Record<string, unknown>][] = [
    ["before a file edit", 1.3, () => edit().before],
    ["after a file edit", 1.3, () => edit().after],
    ["before a shell command", 1.5, () => agent.shell(COMMAND).before],
    ["after a shell command", 1.5, () => agent.shell(COMMAND).after],
    ["compaction", 1.3, () => agent.event("PreCompact")],
    ["stop", 1.3, () => agent.stop()],
    ["after a Hub call", 1.3, () => agent.hub("upsert_progress").after],
    ["session end", 1.3, () => agent.event("SessionEnd")],
  ];
  const floorEnv = { PATH: `${emptyProgram(machine)}:/usr/bin:/bin` };
  const peer = `node '${installedTool("npm/node_modules/.bin/cc-safety-net")}' hook --claude-code`;
  const peerEnv = { PATH: Deno.env.get("PATH") };
  assert.ok((await send(agent.shell("git reset --hard").before, peerEnv, peer)).block);
  const { floor = NaN, ...times } = await timeEach<string>({
    floor: () => send(edit().before, floorEnv),
    ...Object.fromEntries(events.map(([what, , payload]) => [what, () => send(payload())])),
  }, ROUNDS);
  // Timed apart, since whatever runs right after Node finds the processor's caches cold.
  const { own, rival } = await timeEach({
    own: () => send(agent.shell(COMMAND).before),
    rival: () => send(agent.shell(COMMAND).before, peerEnv, peer),
  }, ROUNDS / 2);

  return [
    { what: "Empty Deno program, through the wrapper", measured: ms(floor) },
    ...events.map(([what, limit]) => ({
      what: `Hook: ${what}`,
      measured: `${ms(times[what]!)} (${(times[what]! / floor).toFixed(2)}x the floor)`,
      target: `${limit}x the floor`,
      met: times[what]! <= limit * floor,
    })),
    {
      what: "Hook: before a shell command, beside cc-safety-net",
      measured: `${ms(own)} against ${ms(rival)} (${(rival / own).toFixed(1)}x faster)`,
      target: "2x faster",
      met: 2 * own <= rival,
    },
  ];
}
