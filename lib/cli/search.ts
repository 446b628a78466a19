import type { Command } from "./frame/command.ts";
import { faint } from "./frame/output.ts";
import { reachThreads } from "./shared/hub.ts";
import { threadLine } from "./shared/thread_text.ts";

/** `adhd-hub search` */
export const command: Command = {
  usage: "WORDS...",
  about:
    "Finds threads that hold all the words, in any order. The start of a word is enough, and one typo is forgiven.",
  options: {
    open: { about: "Leave out finished threads" },
    limit: { value: "N", about: "How many (default 10, at most 50)" },
  },
  async run({ args, on, integer }) {
    const input = { query: args.join(" "), include_done: !on("open"), limit: integer("limit") };
    using hub = await reachThreads();
    const found = await hub.invoke("search_work", input);
    const now = new Date();
    const lines = found.hits.map((hit) =>
      threadLine(hit.thread_id, hit, now, hit.paused) + (hit.snippet === hit.title ? "" : `\n        ${hit.snippet}`)
    );
    if (found.omitted) lines.push(faint("and more: add a word, or raise --limit"));
    return { text: lines.join("\n") || "Nothing matches.", json: found };
  },
};
