import { codex as dialect } from "../../../hooks/codex.ts";
import { type Env, homeDir } from "../../base/folders.ts";
import { direct, failingOpen } from "../hook_commands.ts";
import { tomlServer } from "../patches/mcp_server.ts";
import { type Agent, groupedHooks, HOOK_TIMEOUT_SECONDS, type Wiring } from "./agent.ts";
import { SERVER_VARIABLES } from "./server_variables.ts";

// The last one tells a cloud task from a laptop.
const server = tomlServer([...SERVER_VARIABLES, "CODEX_INTERNAL_ORIGINATOR_OVERRIDE"]);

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
  rejects: ["byte order mark", "comment", "trailing comma"],
  userFolder,
  // It shows an error in every session when SessionEnd asks for more than 3 s.
  hooks: (command) => groupedHooks(dialect, command, (event) => event === "SessionEnd" ? 3 : HOOK_TIMEOUT_SECONDS),
  project: (windows) => wiring(".codex", ".", windows),
  user: (windows, env) => wiring(userFolder(env), "--private .", windows),
  writeCall: (path) => ({
    tool_name: "apply_patch",
    tool_input: { command: `*** Begin Patch\n*** Add File: ${path}\n+one\n+two\n*** End Patch\n` },
  }),
};
