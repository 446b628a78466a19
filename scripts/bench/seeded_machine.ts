import { openHub } from "../../lib/hub/open_hub.ts";
import { databasePath } from "../../lib/hub/open_store.ts";
import { Machine } from "../../tests/support/program.ts";
import { seedHub } from "./seed.ts";

/** The store sizes that everything is timed at. */
export const SIZES: readonly number[] = [100, 10_000, 100_000];

/** A machine whose Hub is full, with a repository whose project has its share of the threads. */
export interface SeededMachine extends Disposable {
  machine: Machine;
  cwd: string;
  ids: string[];
}

const templates = new Machine();
addEventListener("unload", () => templates[Symbol.dispose]());
const seededIds = new Map<number, string[]>();

/** Makes a machine with this many threads. Each size is seeded once, and copied. */
export async function seededMachine(size: number): Promise<SeededMachine> {
  const folder = `${templates.home}/${size}`;
  if (!seededIds.has(size)) {
    const hub = await openHub({ ADHD_HUB_DATA_DIR: folder });
    using _store = hub.store;
    seededIds.set(size, seedHub(hub, size));
  }
  const machine = new Machine();
  Deno.mkdirSync(machine.dataDir);
  Deno.copyFileSync(databasePath(folder), databasePath(machine.dataDir));
  const cwd = await machine.repository("home-lab");
  return { machine, cwd, ids: seededIds.get(size)!, [Symbol.dispose]: () => machine[Symbol.dispose]() };
}
