import { Failure, messageOf } from "../base/failure.ts";
import { ifPresent, writeAll } from "../base/files.ts";
import type { Command } from "./frame/command.ts";
import { writeBytes } from "./frame/output.ts";
import { loadHubOperations, reachHub } from "./shared/hub.ts";

/** An earlier export at that path stays until the new one is whole. */
async function writeWhole(path: string, data: ReadableStream<Uint8Array>): Promise<void> {
  const existing = ifPresent(() => Deno.statSync(path));
  if (existing && !existing.isFile) throw new Error("it is not a regular file");
  const target = existing ? Deno.realPathSync(path) : path;
  if (/\.sqlite3(?:-wal|-shm)?$/.test(target)) {
    throw new Error("that is the name of a database, and an export is JSON Lines");
  }
  const partial = `${target}.${Deno.pid}.partial`;
  try {
    using file = Deno.openSync(partial, { write: true, createNew: true, mode: 0o600 });
    // Not `file.writable`, which holds back its last bytes until it is closed.
    for await (const chunk of data) writeAll(file, chunk);
    file.syncSync();
  } catch (error) {
    ifPresent(() => Deno.removeSync(partial));
    throw error;
  }
  Deno.renameSync(partial, target);
}

/** `adhd-hub export` */
export const command: Command = {
  about: "It holds all history and no secrets, and is consistent even while the server runs.",
  options: { output: { value: "FILE", short: "o", about: "Write to this file instead of stdout" } },
  async run({ text }) {
    using hub = await reachHub(loadHubOperations);
    const data = await hub.link.exportData();
    const path = text("output") ?? "-";
    if (path === "-") {
      for await (const chunk of data) await writeBytes(Deno.stdout, chunk);
      return;
    }
    await writeWhole(path, data).catch((cause) =>
      Promise.reject(new Failure("invalid", `Cannot export to "${path}": ${messageOf(cause)}`, { cause }))
    );
    return { text: `Exported to ${path}`, json: { path } };
  },
};
