import type { DIALECTS } from "../../hooks/dialects.ts";
import type { Patch } from "./patches/patch.ts";

/** An agent that can be wired. */
export type AgentName = keyof typeof DIALECTS;

/** What a part is there for: reaching the Hub, the guard, or the project's skills. */
export type Feature = "hub" | "guard" | "skills";

/** One patch in one file. */
export interface Part {
  /** From the root of its site, or absolute. */
  path: string;
  patch: Patch;
  feature: Feature;
  /** Without one, it serves every agent. */
  agent?: AgentName;
  /** It is never committed, so a fresh clone is not at fault for lacking it. */
  local?: boolean;
  /** Every worktree of the repository shares it, so a setup in another may have written it. */
  allWorktrees?: boolean;
  executable?: boolean;
  /** Its agent cannot read the file with a byte order mark, so that goes while the part is there. */
  withoutBom?: boolean;
}

/** Somewhere that setup writes: a project, or the user's own settings. */
export interface Site {
  kind: "project" | "user";
  root: string;
  /** Every part that it could have. */
  parts: Part[];
}
