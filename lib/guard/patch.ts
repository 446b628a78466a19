import type { FileChange } from "./event.ts";

/** The changes in the text of an `apply_patch` call. */
export function patchChanges(patch: string): FileChange[] {
  const changes: FileChange[] = [];
  let replacements: [string, string][] = [];
  let open: [string, string] | undefined;
  for (const line of patch.split(/\r?\n/)) {
    const [, verb, name] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/.exec(line) ?? [];
    if (name) {
      const path = name.trim();
      if (verb === "Move to") changes.push(...changes.splice(-1).map((source) => ({ path: source.path })));
      replacements = [];
      changes.push(verb === "Update File" ? { path, replacements } : { path });
    }
    const side = "-+".indexOf(line[0] ?? " ");
    if (side < 0) open = undefined;
    else {
      if (!open) replacements.push(open = ["", ""]);
      open[side] += `${line.slice(1)}\n`;
    }
  }
  return changes;
}
