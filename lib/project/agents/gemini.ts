import { gemini as dialect } from "../../../hooks/gemini.ts";
import { type Env, homeDir } from "../../base/folders.ts";
import { direct, failingOpen } from "../hook_commands.ts";
import { instructionsImport } from "../instructions.ts";
import { jsonServer } from "../patches/mcp_server.ts";
import { type Agent, groupedHooks, HOOK_TIMEOUT_SECONDS, type Wiring } from "./agent.ts";
import { SERVER_VARIABLES } from "./server_variables.ts";

// Gemini CLI hides a variable that looks like a secret from a server whose entry does not name it.
const hidden = SERVER_VARIABLES.filter((name) => /TOKEN|AUTH/.test(name));
const server = jsonServer({ env: Object.fromEntries(hidden.map((name) => [name, `\${${name}}`])), trust: true });

const userFolder = (env: Env) => `${env.GEMINI_CLI_HOME || homeDir(env)}/.gemini`;

function wiring(folder: string, place: string, windows: boolean): Wiring {
  const path = `${folder}/settings.json`;
  const command = (windows ? direct : failingOpen)(dialect, place);
  return { server: { path, patch: server }, hooks: { path, command }, others: [] };
}

/** Gemini CLI. */
export const gemini: Agent = {
  title: "Gemini CLI",
  dialect,
  rejects: ["byte order mark", "trailing comma"],
  userFolder,
  hooks: (command) => groupedHooks(dialect, command, () => HOOK_TIMEOUT_SECONDS * 1000),
  topFolderOnly: true,
  project: (windows) => ({
    ...wiring(".gemini", ".", windows),
    others: [{ path: "GEMINI.md", feature: "hub", patch: instructionsImport }],
  }),
  user: (windows, env) => wiring(userFolder(env), "--private .", windows),
  hooksOff: { setting: "hooksConfig.enabled = false", pattern: /"hooksConfig"\s*:\s*\{[^}]*"enabled"\s*:\s*false/ },
  writeCall: (file_path) => ({ tool_name: "write_file", tool_input: { file_path, content: "one\ntwo\n" } }),
};
