import { codex as dialect } from "../../../hooks/codex.ts";
import { type Env, homeDir } from "../../base/folders.ts";
import { direct, failingOpen } from "../hook_commands.ts";
import { tomlServer } from "../patches/mcp_server.ts";
import { type Agent, groupedHooks, type Wiring } from "./agent.ts";

/** What decides where `mcp-stdio` saves, and how it tells the time. */
const server = tomlServer([
  "ADHD_HUB_URL",
  "ADHD_HUB_AUTH_TOKEN",
  "ADHD_HUB_DATA_DIR",
  "ADHD_HUB_TIMEZONE",
  "ADHD_HUB_STALE_DAYS",
  "XDG_DATA_HOME",
  "CODEX_INTERNAL_ORIGINATOR_OVERRIDE",
]);

const userFolder = (env: Env) => env.CODEX_HOME || `${homeDir(env)}/.codex`;

/** Codex names no project folder to its hooks, so they cannot find a wrapper from a subfolder. */
function wiring(folder: string, place: string, windows: boolean): Wiring {
  return {
    server: { path: `${folder}/config.toml`, patch: server },
    hooks: { path: `${folder}/hooks.json`, command: (windows ? direct : failingOpen)(dialect, place) },
    others: [],
  };
}

/** Codex. */
export const codex: Agent = {
  title: "Codex",
  dialect,
  userFolder,
  hooks: (command) => groupedHooks(dialect, command),
  project: (windows) => wiring(".codex", ".", windows),
  user: (windows, env) => wiring(userFolder(env), "--private .", windows),
  writeCall: (path) => ({
    tool_name: "apply_patch",
    tool_input: { command: `*** Begin Patch\n*** Add File: ${path}\n+one\n+two\n*** End Patch\n` },
  }),
};
