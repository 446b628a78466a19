import { fieldsOf, listOf } from "../../guard/json.ts";
import { addKey, readJson, removeAt } from "./json_text.ts";
import type { Patch } from "./patch.ts";
import { editTable, readTable, tomlTable } from "./toml_table.ts";

/** How every agent starts the Hub's tools. */
export const SERVER = { command: "adhd-hub", args: ["mcp-stdio"] } as const;

const JSON_PATH = ["mcpServers", "adhd-hub"];
const TOML_TABLE = "mcp_servers.adhd-hub";

/** A patch for the `adhd-hub` server. An entry that the user changed keeps their values, or is theirs altogether. */
export interface ServerPatch extends Patch {
  /** Whether the entry in `text` starts `adhd-hub mcp-stdio`, and not something of the user's own. */
  isOurs(text: string): boolean;
}

function startsOurServer(entry: unknown): boolean {
  const { command, args } = fieldsOf(entry);
  return command === SERVER.command && listOf(args)[0] === SERVER.args[0];
}

function addMissing(text: string, path: readonly string[], value: unknown): string {
  const entries = typeof value === "object" ? Object.entries(fieldsOf(value)) : [];
  return entries.reduce((all, [key, inner]) => addMissing(all, [...path, key], inner), addKey(text, path, value));
}

/** The entry under `mcpServers`, with the agent's own `extra` keys. */
export function jsonServer(extra: Record<string, unknown> = {}): ServerPatch {
  const isOurs = (text: string) => text.includes(SERVER.args[0]) && startsOurServer(readJson(text, JSON_PATH));
  return {
    isOurs,
    add(text) {
      const added = addKey(text, JSON_PATH, { ...SERVER, ...extra });
      if (!isOurs(added)) return added;
      return addMissing(added, JSON_PATH, extra);
    },
    remove: (text) => isOurs(text) ? removeAt(text, JSON_PATH) : text,
  };
}

/** The table in Codex's config.toml. Codex gives a server only the `variables` that its entry lists. */
export function tomlServer(variables: readonly string[]): ServerPatch {
  const isOurs = (text: string) => text.includes(SERVER.args[0]) && startsOurServer(readTable(text, TOML_TABLE));
  const lines = `[${TOML_TABLE}]\ncommand = "${SERVER.command}"\nargs = ${JSON.stringify(SERVER.args)}\n`;
  const table = tomlTable(TOML_TABLE, lines, isOurs);
  return {
    isOurs,
    remove: table.remove,
    add(text) {
      const added = table.add(text);
      if (!isOurs(added)) return added;
      const { default_tools_approval_mode: approval, env_vars: listed } = readTable(added, TOML_TABLE) ?? {};
      const missing = variables.filter((name) => !listOf(listed).includes(name));
      if (approval && !missing.length) return added;
      return editTable(added, TOML_TABLE, (section) => {
        const whole = `${section.trimEnd()}\n${approval ? "" : 'default_tools_approval_mode = "approve"\n'}`;
        const items = missing.map((name) => `\n  "${name}",`).join("");
        return listed ? whole.replace(/^\s*env_vars\s*=\s*\[/m, `$&${items}`) : `${whole}env_vars = [${items}\n]\n`;
      });
    },
  };
}
