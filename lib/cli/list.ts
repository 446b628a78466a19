import type { InputOf } from "../hub/operation.ts";
import type { HubOperations } from "../hub/operations.ts";
import type { Command } from "./frame/command.ts";
import { faint } from "./frame/output.ts";
import { reachThreads } from "./shared/hub.ts";
import { threadLine } from "./shared/thread_text.ts";

/** `adhd-hub list` */
export const command: Command = {
  about: "Lists unfinished threads in all projects, the most recently updated first.",
  options: {
    project: { value: "SLUG", about: "Only this project" },
    status: { value: "STATUS", about: "open, active, paused, blocked, done, dismissed, finished or all" },
    energy: { value: "LEVEL", about: "Only low, medium or high energy" },
    stale: { about: "Only stale threads" },
    limit: { value: "N", about: "How many (default 20, at most 500)" },
    offset: { value: "N", about: "How many to skip" },
  },
  async run({ on, text, integer }) {
    const filter = {
      project_slug: text("project"),
      status: text("status"),
      energy: text("energy"),
      stale: on("stale") || undefined,
    };
    const paging = { limit: integer("limit") ?? 20, offset: integer("offset") };
    using hub = await reachThreads();
    const page = await hub.invoke("list_threads", { ...filter, ...paging } as InputOf<HubOperations["list_threads"]>);
    const now = new Date();
    const lines = page.items.map((thread) => threadLine(thread.id, thread, now, Boolean(thread.paused_at)));
    const seen = page.offset + page.items.length;
    if (seen < page.total) lines.push(faint(`and ${page.total - seen} more: --offset ${seen}`));
    return { text: lines.join("\n") || "No threads.", json: page };
  },
};
