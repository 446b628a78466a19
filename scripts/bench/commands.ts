// Whole processes, on the local database and against a server, beside the hook's floor.
import assert from "node:assert/strict";
import { BIN, type RunOptions } from "../../tests/support/program.ts";
import { emptyProgram } from "./empty_program.ts";
import { ms, type Row, timeEach } from "./measure.ts";
import { writer } from "./seed.ts";
import { type SeededMachine, seededMachine, SIZES } from "./seeded_machine.ts";

const ROUNDS = 21;

async function timeCommands(
  { machine, cwd, ids }: SeededMachine,
  floor: string,
  env?: RunOptions["env"],
): Promise<Record<string, number>> {
  const { pick, title, sentence, query } = writer(7);
  const run = async (program: string, ...args: string[]) => {
    const { code, stderr } = await machine.exec(program, args, { cwd, env });
    assert.equal(code, 0, stderr);
  };
  const commands: Record<string, () => string[]> = {
    brief: () => ["--adapter", "claude"],
    now: () => [],
    search: () => [query()],
    list: () => [],
    show: () => [pick(ids)],
    add: () => ["--", title()],
    save: () => [pick(ids), "--", sentence()],
    pause: () => [pick(ids), "--", sentence()],
    done: () => [pick(ids)],
    remind: () => ["--at", "3d", "--", title()],
    resume: () => ["--print"],
  };
  return await timeEach<string>({
    floor: () => run(`${floor}/adhd-hub`, "guard", "hook"),
    ...Object.fromEntries(Object.entries(commands).map(([name, args]) => [name, () => run(BIN, name, ...args())])),
  }, ROUNDS);
}

/** Times each command at each size. */
export async function run(): Promise<Row[]> {
  const runs: Record<string, number>[] = [];
  let briefBytes = 0;
  for (const size of SIZES) {
    using seeded = await seededMachine(size);
    const floor = emptyProgram(seeded.machine);
    const { stdout } = await seeded.machine.run(["brief", "--adapter", "claude"], seeded);
    assert.match(stdout, /Resume: /);
    briefBytes = Math.max(briefBytes, new TextEncoder().encode(stdout).length);
    runs.push(await timeCommands(seeded, floor));
    if (size !== SIZES.at(-1)) continue;
    await using hub = await seeded.machine.serve();
    runs.push(await timeCommands(seeded, floor, hub.clientEnv));
  }
  const rows = Object.keys(runs[0]!).filter((name) => name !== "floor").map((name) => {
    const ratio = Math.max(...runs.map((times) => times[name]! / times.floor!));
    const limit = name === "brief" ? 3 : 4;
    return {
      what: `\`${name}\``,
      measured: `${runs.map((times) => ms(times[name]!)).join(" / ")} (at most ${ratio.toFixed(1)}x)`,
      target: `${limit}x the floor`,
      met: ratio <= limit,
    };
  });
  return [
    {
      what: "Floor, at 100 / 10,000 / 100,000 threads / 100,000 on a server",
      measured: runs.map(({ floor }) => ms(floor!)).join(" / "),
    },
    ...rows,
    { what: "Size of the brief", measured: `${briefBytes} B`, target: "1,500 B", met: briefBytes <= 1_500 },
  ];
}
