// Search and checkpoint over MCP on stdio, beside @modelcontextprotocol/server-memory holding the same threads.
import assert from "node:assert/strict";
import { connectStore, databasePath } from "../../lib/hub/open_store.ts";
import { selectThreads } from "../../lib/hub/threads.ts";
import { BIN } from "../../tests/support/program.ts";
import { stdioServer } from "../../tests/support/stdio_server.ts";
import { installedTool } from "../../tests/support/tools.ts";
import { ms, type Row, timeEach } from "./measure.ts";
import { writer } from "./seed.ts";
import { seededMachine } from "./seeded_machine.ts";

function memoryFile(dataDir: string): string {
  using store = connectStore(databasePath(dataDir));
  const entities = selectThreads(store, "").map(({ id, title, goal, resume_step, next_steps }) => ({
    type: "entity",
    name: id,
    entityType: "thread",
    observations: [title, goal, resume_step, ...next_steps],
  }));
  Deno.writeTextFileSync(`${dataDir}/memory.jsonl`, entities.map((entity) => JSON.stringify(entity)).join("\n"));
  return `${dataDir}/memory.jsonl`;
}

/** Times both servers at 10,000 threads. */
export async function run(): Promise<Row[]> {
  using seeded = await seededMachine(10_000);
  const { machine, cwd, ids } = seeded;
  const env = { PATH: Deno.env.get("PATH")!, MEMORY_FILE_PATH: memoryFile(machine.dataDir) };
  await using peer = await stdioServer(machine, { env }, [
    "node",
    installedTool("npm/node_modules/.bin/mcp-server-memory"),
  ]);
  await using ours = await stdioServer(machine, { cwd });
  await using usual = await stdioServer(machine, { cwd }, [BIN, "mcp-stdio"]);
  assert.ok((await peer.call("search_nodes", { query: "cache" })).entities.length);
  assert.ok((await ours.call("search_work", { query: "cache" })).hits.length);
  const [one, two] = [writer(3), writer(3)];
  const tasks = {
    search: () => ours.call("search_work", { query: one.query() }),
    peerSearch: () => peer.call("search_nodes", { query: two.query() }),
    save: () =>
      ours.call("upsert_progress", { thread_id: one.pick(ids), content: one.sentence(), resume_step: one.sentence() }),
    peerSave: () =>
      peer.call("add_observations", {
        observations: [{ entityName: two.pick(ids), contents: [two.sentence(), two.sentence()] }],
      }),
  };
  // In blocks, since the peer goes on collecting garbage for a while after it has answered.
  const times = await timeEach(tasks, 4, 75);
  const beside = (what: string, time: number, peerTime: number, lead: number): Row => ({
    what,
    measured: `${ms(time)}; server-memory ${ms(peerTime)} (${(peerTime / time).toFixed(0)}x)`,
    target: `2 ms, and ${lead}x faster`,
    met: time <= 2 && lead * time <= peerTime,
  });
  const listBytes = JSON.stringify(await usual.request("tools/list")).length;
  return [
    beside("Search over MCP", times.search, times.peerSearch, 6),
    beside("Durable checkpoint over MCP", times.save, times.peerSave, 8),
    { what: "`tools/list`", measured: `${listBytes} B`, target: "6,500 B", met: listBytes <= 6_500 },
  ];
}
