import { AGENT_NAMES } from "./agents/agents.ts";
import { instructions, instructionsImport } from "./instructions.ts";
import type { AgentName, Feature, Part, Site } from "./part.ts";
import { locate, readExactly, withoutBom } from "./site_file.ts";

/** What a site has, or should have. */
export interface Installation {
  agents: readonly AgentName[];
  features: readonly Feature[];
}

/** The text of a site's file, or `""` when it is missing or cannot be read. */
export function textAt(site: Site, path: string): string {
  try {
    return withoutBom(readExactly(locate(site, path))?.text ?? "");
  } catch {
    // Whoever means to edit the file meets the same error, and reports it.
    return "";
  }
}

function isPresent(site: Site, { path, patch }: Part): boolean {
  const text = textAt(site, path);
  try {
    return patch.remove(text) !== text;
  } catch {
    return true;
  }
}

/**
 * Reads what is installed from the files alone, so that it works in a fresh clone. `managed` says that setup has been
 * here, where an MCP entry alone might be the user's own.
 */
export function survey(site: Site): Installation & { managed: boolean } {
  const present = site.parts.filter((part) => !part.local && isPresent(site, part));
  // Skills and instructions are often shared between agents, so they tell which one is wired only in a file of its own.
  const imports = present.filter(({ patch }) => patch === instructionsImport);
  const isShared = (part: Part) =>
    imports.some((other) => other !== part && locate(site, other.path) === locate(site, part.path));
  const telling = present.filter((part) => imports.includes(part) ? !isShared(part) : part.feature !== "skills");
  return {
    agents: AGENT_NAMES.filter((name) => telling.some(({ agent }) => agent === name)),
    features: [...new Set(present.map(({ feature }) => feature))],
    managed: present.some(({ patch, feature, agent }) => patch === instructions || (feature === "guard" && agent)),
  };
}

/** The parts that make up an installation. */
export function partsFor(site: Site, { agents, features }: Installation): Part[] {
  return site.parts.filter(({ agent, feature }) => features.includes(feature) && (!agent || agents.includes(agent)));
}
