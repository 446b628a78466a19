import { addItem, addKey, readJson, removeAt } from "./json_text.ts";
import type { Patch } from "./patch.ts";

/** One string in a list that holds the user's own as well. */
export function listItem(path: readonly string[], item: string): Patch {
  function indexIn(text: string): number {
    const list = readJson(text, path);
    return Array.isArray(list) ? list.lastIndexOf(item) : -1;
  }
  return {
    add: (text) => indexIn(text) < 0 ? addItem(text, path, item) : text,
    remove(text) {
      const index = text.includes(item) ? indexIn(text) : -1;
      return index < 0 ? text : removeAt(text, [...path, index]);
    },
  };
}

/** `patch`, in a file whose format needs `"version": 1`. The key goes when nothing else is left. */
export function versioned(patch: Patch): Patch {
  return {
    add: (text) => patch.add(addKey(text, ["version"], 1)),
    remove(text) {
      const rest = patch.remove(text);
      return rest !== text && /^\s*\{\s*"version": 1\s*\}\s*$/.test(rest) ? "" : rest;
    },
  };
}
