import { Failure } from "../base/failure.ts";
import { forgetSeen } from "../client/last_seen.ts";
import type { Command } from "./frame/command.ts";
import { agrees } from "./shared/agrees.ts";
import { loadHubOperations, reachHub } from "./shared/hub.ts";

/** `adhd-hub forget` */
export const command: Command = {
  usage: "THREAD",
  about:
    "For a pasted secret: erases the text from the database, its index and its backups. There is no undo.\nTo merely let a thread go, use `adhd-hub done THREAD --dismiss`.",
  options: {
    note: { value: "ID", about: "Erase only this note (`adhd-hub show` gives its id)" },
    yes: { about: "Do not ask first", short: "y" },
  },
  async run({ args: [thread_id = ""], on, text }) {
    using hub = await reachHub(loadHubOperations);
    const thread = await hub.invoke("read_thread", { thread_id, notes_limit: 1 });
    const what = `${text("note") ? "that note of " : ""}${JSON.stringify(thread.title)}`;
    if (!on("yes") && !Deno.stdin.isTerminal() && thread_id !== thread.id) {
      throw new Failure(
        "usage",
        `Cannot ask before erasing ${what}, so nothing was erased. Give its whole id, or --yes.`,
      );
    }
    if (!on("yes") && Deno.stdin.isTerminal() && !agrees(`Erase ${what} for good?`)) {
      throw new Failure("invalid", "Nothing was erased.");
    }
    const json = await hub.invoke("forget", { thread_id: thread.id, note_id: text("note") });
    forgetSeen(hub.dataDir);
    return {
      text: `Erased ${text("note") ? "the note" : `thread ${thread.id}`}. Earlier exports still hold it.`,
      json,
    };
  },
};
