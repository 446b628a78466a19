import { claude as dialect } from "../../../hooks/claude.ts";
import { type Env, homeDir } from "../../base/folders.ts";
import { direct, failingOpen, fromSubfolder, throughWrapper } from "../hook_commands.ts";
import { instructionsImport, skill, SKILL_PATH } from "../instructions.ts";
import type { Part } from "../part.ts";
import { listItem } from "../patches/json.ts";
import { jsonServer } from "../patches/mcp_server.ts";
import { type Agent, groupedHooks, wrapperPart } from "./agent.ts";

/** The only project settings that Claude Code reads when it is launched in a subfolder. */
export const LOCAL_SETTINGS = ".claude/settings.local.json";

const SETTINGS = ".claude/settings.json";
const server = jsonServer({ type: "stdio" });
const approval = listItem(["permissions", "allow"], "mcp__adhd-hub");

function localParts(windows: boolean): Part[] {
  const local = { path: LOCAL_SETTINGS, local: true };
  return [
    { ...local, feature: "hub", patch: approval },
    { ...local, feature: "hub", patch: listItem(["enabledMcpjsonServers"], "adhd-hub") },
    ...windows ? [] : [{ ...local, feature: "guard", patch: groupedHooks(dialect, fromSubfolder(dialect)) } as const],
  ];
}

const userFolder = (env: Env) => env.CLAUDE_CONFIG_DIR || `${homeDir(env)}/.claude`;

/** Claude Code. */
export const claude: Agent = {
  title: "Claude Code",
  dialect,
  rejects: ["comment", "trailing comma"],
  userFolder,
  hooks: (command) => groupedHooks(dialect, command),
  project: (windows) => ({
    server: { path: ".mcp.json", patch: server },
    hooks: {
      path: SETTINGS,
      command: windows ? direct(dialect, ".") : throughWrapper(dialect, '"$CLAUDE_PROJECT_DIR"/'),
    },
    others: [
      { path: SETTINGS, feature: "hub", patch: approval },
      { path: "CLAUDE.md", feature: "hub", patch: instructionsImport },
      { path: `.claude/skills/${SKILL_PATH}`, feature: "skills", patch: skill },
      wrapperPart(dialect, windows),
      ...localParts(windows),
    ],
  }),
  user(windows, env) {
    const path = `${userFolder(env)}/settings.json`;
    const command = windows ? direct(dialect, "--private .") : failingOpen(dialect, '--private "$CLAUDE_PROJECT_DIR"');
    return {
      server: { path: `${env.CLAUDE_CONFIG_DIR || homeDir(env)}/.claude.json`, patch: server },
      hooks: { path, command },
      others: [{ path, feature: "hub", patch: approval }],
    };
  },
  topFolderOnly: Deno.build.os === "windows",
  hooksOff: { setting: "disableAllHooks", pattern: /"disableAllHooks"\s*:\s*true/, alsoIn: [LOCAL_SETTINGS] },
  writeCall: (file_path) => ({ tool_name: "Write", tool_input: { file_path, content: "one\ntwo\n" } }),
};
