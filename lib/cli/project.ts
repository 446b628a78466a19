import { counted } from "../base/text.ts";
import type { Command, CommandGroup } from "./frame/command.ts";
import { loadHubOperations, reachHub, reachThreads } from "./shared/hub.ts";
import { columns, details } from "./shared/layout.ts";

const list: Command = {
  about: "List the projects",
  async run() {
    using hub = await reachThreads();
    const json = await hub.invoke("list_projects", { include_archived: true, limit: 500 });
    const rows = json.items.map(({ project_slug, archived, counts: { active, paused, blocked, done } }) =>
      [
        project_slug,
        details(`${active + paused + blocked} unfinished`, `${done} done`, archived && "archived"),
      ] as const
    );
    return { text: (columns(rows) || "No projects.") + (json.omitted ? `\nand ${json.omitted} more` : ""), json };
  },
};

const page: Command = {
  usage: "[SLUG]",
  about: "Print a project's progress as Markdown (default: this folder's)",
  async run({ args: [project_slug] }) {
    using hub = await reachThreads();
    const json = await hub.invoke("get_progress_page", { project_slug });
    return { text: json.markdown, json };
  },
};

const rename: Command = {
  usage: "SLUG NEW_SLUG",
  about: "Rename a project; its old slug keeps working",
  options: { title: { value: "TEXT", about: "Its new title" } },
  async run({ args: [project_slug = "", new_slug = ""], text }) {
    using hub = await reachHub(loadHubOperations);
    const json = await hub.invoke("rename_project", { project_slug, new_slug, title: text("title") });
    return { text: `It is now ${json.project_slug}.`, json };
  },
};

const merge: Command = {
  usage: "SLUG INTO",
  about: "Move a project's threads, remotes and folders into another",
  async run({ args: [project_slug = "", into = ""] }) {
    using hub = await reachHub(loadHubOperations);
    const json = await hub.invoke("merge_projects", { project_slug, into });
    return { text: `Moved ${counted(json.moved, "thread")} into ${json.project_slug}.`, json };
  },
};

const archive: Command = {
  usage: "SLUG",
  about: "Keep a project out of `now`, until someone works on it again",
  options: { undo: { about: "Bring it back" } },
  async run({ args: [project_slug = ""], on }) {
    using hub = await reachThreads();
    const json = await hub.invoke("archive_project", { project_slug, archived: !on("undo") });
    return { text: `${json.project_slug} is ${json.archived ? "archived" : "back"}.`, json };
  },
};

/** `adhd-hub project` */
export const command: CommandGroup = { subcommands: { list, page, rename, merge, archive } };
