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

/** The entry under `mcpServers`, with the agent's own `extra` keys. */
export function jsonServer(extra: Record<string, unknown> = {}): ServerPatch {
  const isOurs = (text: string) => text.includes(SERVER.args[0]) && startsOurServer(readJson(text, JSON_PATH));
  return {
    isOurs,
    add(text) {
      const added = addKey(text, JSON_PATH, { ...SERVER, ...extra });
      if (!isOurs(added)) return added;
      return Object.entries(extra).reduce((all, [key, value]) => addKey(all, [...JSON_PATH, key], value), added);
    },
    remove: (text) => isOurs(text) ? removeAt(text, JSON_PATH) : text,
  };
}

/** The table in Codex's config.toml. Codex gives a server only the `variables` that its entry lists. */
export function tomlServer(variables: readonly string[]): ServerPatch {
  const quoted = (words: readonly string[]) => words.map((word) => `"${word}"`).join(", ");
  const isOurs = (text: string) => text.includes(SERVER.args[0]) && startsOurServer(readTable(text, TOML_TABLE));
  const lines = `[${TOML_TABLE}]\ncommand = "${SERVER.command}"\nargs = [${quoted(SERVER.args)}]\n`;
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
        if (!listed) return `${whole}env_vars = [${quoted(missing)}]\n`;
        return whole.replace(
          /^\s*env_vars\s*=\s*\[/m,
          (start) => start + missing.map((name) => `"${name}", `).join(""),
        );
      });
    },
  };
}
