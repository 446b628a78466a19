import { Failure } from "../../base/failure.ts";
import { ifPresent } from "../../base/files.ts";
import type { Env } from "../../base/folders.ts";
import { findProgram } from "../find_program.ts";
import type { AgentName } from "../part.ts";
import type { Agent } from "./agent.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";

/** Every agent that can be wired. */
export const AGENTS: Readonly<Record<AgentName, Agent>> = { claude, cursor, codex, gemini };

/** Their names, in the order that they are shown. */
export const AGENT_NAMES = Object.keys(AGENTS) as readonly AgentName[];

/** Reads lists such as `claude,codex`. OpenClaw is accepted, and needs no files of its own. */
export function parseAgents(lists: string[]): AgentName[] {
  const names = lists.join(",").toLowerCase().split(/[\s,]+/).filter(Boolean).map((name) =>
    name.replace(/-(?:code|cli)$/, "")
  );
  const known = ["all", "openclaw", ...AGENT_NAMES];
  const unknown = names.length ? names.find((name) => !known.includes(name)) : "";
  if (unknown !== undefined) {
    throw new Failure("usage", `--agents takes ${AGENT_NAMES.join(", ")}, openclaw or all, not "${unknown}".`);
  }
  return AGENT_NAMES.filter((name) => names.includes(name) || names.includes("all"));
}

/** The agents that have settings in the project or on this machine, or whose program is on PATH. */
export function agentsFound(root: string, env: Env): AgentName[] {
  return AGENT_NAMES.filter((name) =>
    [`${root}/.${name}`, `${root}/${name.toUpperCase()}.md`, AGENTS[name].userFolder(env)]
      .some((path) => ifPresent(() => Deno.statSync(path))) || findProgram(name, env)
  );
}
