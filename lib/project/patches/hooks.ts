import { isDeepStrictEqual } from "node:util";
import { type Fields, fieldsOf, listOf, textOf } from "../../guard/json.ts";
import { addItem, type JsonPath, readJson, removeAt } from "./json_text.ts";
import type { Patch } from "./patch.ts";

const OUR_COMMAND = /adhd-hub-guard\.sh|adhd-hub (?:guard hook|brief --adapter)\b/;

/** Whether a hook's handler runs one of our commands. */
export function isOurHook(handler: unknown): boolean {
  return OUR_COMMAND.test(textOf(fieldsOf(handler).command));
}

/** Where our handlers are in one event's list, last first. Cursor lists handlers; the others list groups of them. */
function ourHandlers(entries: unknown[]): JsonPath[] {
  return entries.flatMap((entry, index): JsonPath[] => {
    const handlers = listOf(fieldsOf(entry).hooks);
    if (isOurHook(entry) || (handlers.length && handlers.every(isOurHook))) return [[index]];
    return handlers.flatMap((handler, inner) => isOurHook(handler) ? [[index, "hooks", inner]] : []);
  }).reverse();
}

/** Leaves exactly the `wanted` entries as ours. An entry that is right stays put: Codex trusts a hook by its place. */
function reconcile(text: string, wanted: ReadonlyMap<string, Fields>): string {
  const existing = fieldsOf(readJson(text, ["hooks"]));
  const stale: JsonPath[] = [];
  for (const event of new Set([...Object.keys(existing), ...wanted.keys()])) {
    const entries = listOf(existing[event]);
    const right = entries.findIndex((entry) => isDeepStrictEqual(entry, wanted.get(event)));
    if (right < 0 && wanted.has(event)) text = addItem(text, ["hooks", event], wanted.get(event));
    for (const path of ourHandlers(entries)) if (path[0] !== right) stale.push(["hooks", event, ...path]);
  }
  return stale.reduce(removeAt, text);
}

/** Our entry for each event, among the user's own hooks. */
export function hookEntries(wanted: ReadonlyMap<string, Fields>): Patch {
  return {
    add: (text) => reconcile(text, wanted),
    remove: (text) => OUR_COMMAND.test(text) ? reconcile(text, new Map()) : text,
  };
}
