import { Failure } from "../base/failure.ts";
import { ifPresent } from "../base/files.ts";
import { type Env, homeDir } from "../base/folders.ts";
import { findRepository, type Repository } from "../base/git.ts";
import { resolvePath } from "../base/paths.ts";
import { CONFIG_FILE, CONFIG_TEXT } from "../guard/settings.ts";
import type { Wiring } from "./agents/agent.ts";
import { AGENT_NAMES, AGENTS } from "./agents/agents.ts";
import { LOCAL_SETTINGS } from "./agents/claude.ts";
import { instructions, skill, SKILL_PATH } from "./instructions.ts";
import type { AgentName, Part, Site } from "./part.ts";
import { block } from "./patches/block.ts";
import { starterTable } from "./patches/toml_table.ts";

/** A project's top folder, which is that of its work tree when it has one. */
export interface Project {
  root: string;
  repository?: Repository;
}

/** Whether hooks must do without `sh` on this machine. */
export const ON_WINDOWS: boolean = Deno.build.os === "windows";

/** The project that the folder `dir` belongs to. */
export function findProject(dir: string): Project {
  if (!ifPresent(() => Deno.statSync(dir))?.isDirectory) {
    throw new Failure("not_found", `Cannot open the project: "${dir}" is not a folder.`);
  }
  const repository = findRepository(dir);
  return { root: repository?.root ?? resolvePath("/", Deno.realPathSync(dir)), repository };
}

function partsOf(agent: AgentName, { server, hooks, others }: Wiring): Part[] {
  const parts: Part[] = [
    { ...server, feature: "hub" },
    ...others,
    { path: hooks.path, patch: AGENTS[agent].hooks(hooks.command), feature: "guard" },
  ];
  const strict = AGENTS[agent].rejects.includes("byte order mark");
  return parts.map((part) => ({ ...part, agent, withoutBom: strict && part.path.endsWith(".json") }));
}

/** The user's own settings, which `setup --private` wires once for all enrolled repositories. */
export function userSite(env: Env): Site {
  const parts = AGENT_NAMES.flatMap((name) => partsOf(name, AGENTS[name].user(ON_WINDOWS, env)));
  return { kind: "user", root: ifPresent(() => Deno.realPathSync(homeDir(env))) ?? homeDir(env), parts };
}

/** The files of a project. AGENTS.md comes first, so that files which link to it see its block. */
export function projectSite({ root, repository }: Project, windows: boolean = ON_WINDOWS): Site {
  const parts: Part[] = [
    { path: "AGENTS.md", patch: instructions, feature: "hub" },
    { path: CONFIG_FILE, patch: starterTable("continuity_guard", CONFIG_TEXT), feature: "guard" },
    { path: `.agents/skills/${SKILL_PATH}`, patch: skill, feature: "skills" },
    ...AGENT_NAMES.flatMap((name) => partsOf(name, AGENTS[name].project(windows))),
  ];
  if (repository) {
    const patch = block(["# adhd-hub:start", "# adhd-hub:end"], `/${LOCAL_SETTINGS}`);
    const path = `${repository.commonDir}/info/exclude`;
    parts.push({ path, patch, feature: "hub", agent: "claude", local: true, allWorktrees: true });
  }
  return { kind: "project", root, parts };
}
