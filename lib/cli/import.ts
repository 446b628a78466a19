import { Failure, messageOf } from "../base/failure.ts";
import { counted } from "../base/text.ts";
import { MOST_IMPORT_BYTES } from "../hub/transfer/format.ts";
import type { ImportReport } from "../hub/transfer/import.ts";
import type { Command } from "./frame/command.ts";
import { loadHubOperations, reachHub } from "./shared/hub.ts";

/** What an import did, in a sentence. */
export function importSummary({ added, updated_threads }: ImportReport): string {
  if (!Object.keys(added).length && !updated_threads) return "The Hub has all of this already.";
  const { threads = 0, notes = 0, projects = 0 } = added;
  const updated = updated_threads ? ` Brought ${counted(updated_threads, "thread")} up to date.` : "";
  return `Added ${counted(threads, "thread")}, ${counted(notes, "note")} and ${
    counted(projects, "project")
  }.${updated}`;
}

async function readInput(path: string): Promise<Uint8Array<ArrayBuffer>> {
  if (path === "-") return await new Response(Deno.stdin.readable).bytes();
  if (Deno.statSync(path).size > MOST_IMPORT_BYTES) throw new Error("it is over the limit of 1 GB");
  return Deno.readFileSync(path);
}

/** `adhd-hub import` */
export const command: Command = {
  usage: "FILE",
  about:
    'FILE comes from `adhd-hub export`; "-" reads stdin. Importing twice adds nothing, and a damaged file changes nothing.',
  async run({ args: [path = ""] }) {
    const bytes = await readInput(path).catch((cause) =>
      Promise.reject(new Failure("invalid", `Cannot import "${path}": ${messageOf(cause)}`, { cause }))
    );
    using hub = await reachHub(loadHubOperations);
    const json = await hub.link.importData(bytes);
    return { text: importSummary(json), json };
  },
};
