import { cursor as dialect } from "../../../hooks/cursor.ts";
import { type Env, homeDir } from "../../base/folders.ts";
import { direct, failingOpen, throughWrapper } from "../hook_commands.ts";
import { hookEntries } from "../patches/hooks.ts";
import { versioned } from "../patches/json.ts";
import { jsonServer } from "../patches/mcp_server.ts";
import { type Agent, HOOK_TIMEOUT_SECONDS, hookEvents, wrapperPart } from "./agent.ts";
import { claude } from "./claude.ts";

/** The most that `max_stop_retries` can be. The guard's own count ends follow-ups; this is only a backstop. */
const LOOP_LIMIT = 10;

const server = jsonServer({ type: "stdio" });
const userFolder = (env: Env) => `${homeDir(env)}/.cursor`;

/** Cursor. Its tools are not pre-approved: a list in permissions.json would replace the one the user keeps in the app. */
export const cursor: Agent = {
  title: "Cursor",
  dialect,
  rejects: [],
  userFolder,
  hooks(command) {
    const entries = hookEvents(dialect).map(({ event, matcher }) => {
      const options = { ...(matcher && { matcher }), ...(event === "stop" && { loop_limit: LOOP_LIMIT }) };
      return [event, { command: command(event), timeout: HOOK_TIMEOUT_SECONDS, ...options }] as const;
    });
    return versioned(hookEntries(new Map(entries)));
  },
  project: (windows) => ({
    server: { path: ".cursor/mcp.json", patch: server },
    hooks: { path: ".cursor/hooks.json", command: windows ? direct(dialect, ".") : throughWrapper(dialect, "") },
    others: [wrapperPart(dialect, windows)],
  }),
  user: (windows, env) => ({
    server: { path: `${userFolder(env)}/mcp.json`, patch: server },
    hooks: {
      path: `${userFolder(env)}/hooks.json`,
      // User hooks run in ~/.cursor, and on Windows through PowerShell.
      command: windows
        ? direct(dialect, '--private "$env:CURSOR_PROJECT_DIR"')
        : failingOpen(dialect, '--private "$CURSOR_PROJECT_DIR"'),
    },
    others: [],
  }),
  writeCall: claude.writeCall,
};
