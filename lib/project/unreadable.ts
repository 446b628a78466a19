import { AGENTS } from "./agents/agents.ts";
import type { Part, Site } from "./part.ts";
import { beyondJson } from "./patches/json_text.ts";
import { textAt } from "./survey.ts";

/**
 * The files among `parts` that setup can edit but their agent cannot read. Claude Code and Codex skip such a file in
 * silence, hooks and all, and the comments in it are the user's to remove.
 */
export function unreadableFiles(site: Site, parts: readonly Part[]): string[] {
  return [...new Map(parts.map((part) => [part.path, part.agent]))].flatMap(([path, name]) => {
    if (!name || !path.endsWith(".json")) return [];
    const { title, rejects } = AGENTS[name];
    const found = beyondJson(textAt(site, path)).find(({ what }) => rejects.includes(what));
    return found ? [`${title} cannot read ${path} until you remove the ${found.what} on line ${found.line}.`] : [];
  });
}
