import { keepOnly, PERMISSIONS as ALL } from "./lib/base/permissions.ts";
import type { CommandTable } from "./lib/cli/frame/command.ts";

const FILES = ["read", "write", "env"] as const;
const HUB = [...FILES, "net", "sys"] as const;

const COMMANDS: CommandTable = {
  "Find your place": {
    now: { summary: "Show where you left off", permissions: HUB, load: () => import("./lib/cli/now.ts") },
    list: { summary: "List threads", permissions: HUB, load: () => import("./lib/cli/list.ts") },
    show: { summary: "Show one thread with its notes", permissions: HUB, load: () => import("./lib/cli/show.ts") },
    search: { summary: "Search titles, fields and notes", permissions: HUB, load: () => import("./lib/cli/search.ts") },
    resume: {
      summary: "Start the agent last used on a thread, with its Resume cue",
      permissions: ALL,
      load: () => import("./lib/cli/resume.ts"),
    },
    open: { summary: "Open the dashboard", permissions: ALL, load: () => import("./lib/cli/open.ts") },
  },
  "Keep your place": {
    add: { summary: "Capture a new thread", permissions: HUB, load: () => import("./lib/cli/add.ts") },
    save: { summary: "Checkpoint a thread", permissions: HUB, load: () => import("./lib/cli/save.ts") },
    pause: { summary: "Pause a thread with a Resume cue", permissions: HUB, load: () => import("./lib/cli/pause.ts") },
    done: { summary: "Finish a thread", permissions: HUB, load: () => import("./lib/cli/done.ts") },
    undo: { summary: "Take back a change to a thread", permissions: HUB, load: () => import("./lib/cli/undo.ts") },
    remind: { summary: "Set, list or cancel reminders", permissions: HUB, load: () => import("./lib/cli/remind.ts") },
    tidy: {
      summary: "Review, snooze or shelve stale threads",
      permissions: HUB,
      load: () => import("./lib/cli/tidy.ts"),
    },
    forget: {
      summary: "Erase a thread or a note for good",
      permissions: HUB,
      load: () => import("./lib/cli/forget.ts"),
    },
    project: {
      summary: "List, rename, merge or archive projects",
      permissions: HUB,
      load: () => import("./lib/cli/project.ts"),
    },
  },
  "Wire your agents": {
    setup: {
      summary: "Connect the agents of a project to the Hub",
      permissions: FILES,
      load: () => import("./lib/cli/setup.ts"),
    },
    "sync-project": {
      summary: "Bring a project's managed files up to date",
      permissions: FILES,
      load: () => import("./lib/cli/sync_project.ts"),
    },
    guard: {
      summary: "Inspect or steer the continuity guard",
      permissions: FILES,
      load: () => import("./lib/cli/guard.ts"),
    },
    doctor: {
      summary: "Check that everything really works",
      permissions: ALL,
      load: () => import("./lib/cli/doctor.ts"),
    },
    "env-check": {
      summary: "Tell a cloud sandbox from a local workspace",
      permissions: ["read", "env"],
      load: () => import("./lib/cli/env_check.ts"),
    },
    "mcp-stdio": {
      summary: "Serve the Hub's tools to an agent over stdio",
      permissions: HUB,
      load: () => import("./lib/cli/mcp_stdio.ts"),
    },
    brief: {
      summary: "Tell a starting agent where work stopped",
      permissions: HUB,
      load: () => import("./lib/cli/brief.ts"),
    },
    handoff: {
      summary: "File an [ADHD] issue when the Hub is out of reach",
      permissions: ALL,
      load: () => import("./lib/cli/handoff.ts"),
    },
  },
  "Run the Hub": {
    serve: { summary: "Serve the Hub over HTTP", permissions: HUB, load: () => import("./lib/cli/serve.ts") },
    connect: { summary: "Use a Hub on another machine", permissions: HUB, load: () => import("./lib/cli/connect.ts") },
    token: {
      summary: "Create, list or revoke agent tokens",
      permissions: HUB,
      load: () => import("./lib/cli/token.ts"),
    },
    inbox: {
      summary: "Import [ADHD] issues from GitHub and Gitea",
      permissions: HUB,
      load: () => import("./lib/cli/inbox.ts"),
    },
    settings: {
      summary: "Set the time zone and nudges",
      permissions: HUB,
      load: () => import("./lib/cli/settings.ts"),
    },
    export: { summary: "Write all data as JSON Lines", permissions: HUB, load: () => import("./lib/cli/export.ts") },
    import: { summary: "Add the data of an export", permissions: HUB, load: () => import("./lib/cli/import.ts") },
    completions: {
      summary: "Print shell completions",
      permissions: ["read", "env"],
      load: async () => ({ command: (await import("./lib/cli/completions.ts")).completionsCommand(COMMANDS) }),
    },
  },
};

// Agents run the hook around every edit, so it skips the argument parser and all that it would load.
if (Deno.args[0] === "guard" && Deno.args[1] === "hook" && !Deno.args.includes("--help")) {
  keepOnly(FILES);
  const { runHook } = await import("./hooks/entry.ts");
  await runHook(Deno.args.slice(2));
} else {
  const { dispatch } = await import("./lib/cli/frame/dispatch.ts");
  Deno.exit(await dispatch(COMMANDS, Deno.args));
}
