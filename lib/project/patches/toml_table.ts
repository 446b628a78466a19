// Tables are found by their headers, not by marker comments: Codex adds tables of its own before a file's last comment.
import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { appendParagraph, cutParagraph, type Patch, withLineEndingOf } from "./patch.ts";

type Table = Record<string, unknown>;

function read(text: string): Table {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw error instanceof TomlError ? new Error(`it is not valid TOML (line ${error.line})`) : error;
  }
}

/** The table with a dotted name, or undefined. */
export function readTable(text: string, name: string): Table | undefined {
  return name.split(".").reduce<Table | undefined>((table, key) => table?.[key] as Table | undefined, read(text));
}

/** Every value outside the table `name`, by its path. */
function valuesBeside(table: Table, name: string, prefix = ""): [string, unknown][] {
  return Object.entries(table).flatMap(([key, value]) => {
    if (prefix + key === name) return [];
    const leadsToIt = name.startsWith(`${prefix}${key}.`);
    return leadsToIt ? valuesBeside(value as Table, name, `${prefix}${key}.`) : [[prefix + key, value]];
  });
}

/** Lines are matched without parsing them, so the parser has the last word on whether an edit did just its job. */
function verified(before: string, after: string, name: string, present: boolean): string {
  try {
    const sameBeside = isDeepStrictEqual(valuesBeside(read(before), name), valuesBeside(read(after), name));
    if (sameBeside && Boolean(readTable(after, name)) === present) return after;
  } catch {
    // Reported below.
  }
  throw new Error(`it defines "${name}", or a table above it, in a form other than a [section] of its own`);
}

/** The first section of the table or of a table below it, without the comments that lead into the next section. */
function findSection(text: string, name: string): { start: number; end: number } | undefined {
  const keys = name.split(".").map((key) => `\\s*["']?${key}["']?\\s*`).join("\\.");
  const header = new RegExp(`^[ \\t]*\\[${keys}[.\\]].*(?:\\r?\\n|$)`, "m").exec(text);
  if (!header) return undefined;
  let end = header.index + header[0].length, at = end;
  for (const line of text.slice(at).split(/(?<=\n)/)) {
    if (/^\s*\[/.test(line)) break;
    at += line.length;
    if (/^\s*[^\s#]/.test(line)) end = at;
  }
  return { start: header.index, end };
}

/** A table that is added, as `lines`, to a file that has none of that name, and removed from a text where `isOurs`. */
export function tomlTable(name: string, lines: string, isOurs: (text: string) => boolean): Patch {
  return {
    add: (text) => readTable(text, name) ? text : verified(text, appendParagraph(text, lines), name, true),
    remove(text) {
      if (!isOurs(text)) return text;
      let rest = text;
      for (let section; (section = findSection(rest, name));) rest = cutParagraph(rest, section.start, section.end);
      return verified(text, rest, name, false);
    },
  };
}

/** A table of settings that becomes the user's own once they change it. */
export function starterTable(name: string, lines: string): Patch {
  return tomlTable(name, lines, (text) => {
    const section = findSection(text, name);
    return text.slice(section?.start, section?.end ?? 0).replaceAll("\r", "").trim() === lines.trim();
  });
}

/** Rewrites the lines of the table's own section. */
export function editTable(text: string, name: string, edit: (section: string) => string): string {
  const { start, end } = findSection(text, name) ?? { start: 0, end: 0 };
  const section = withLineEndingOf(text, edit(text.slice(start, end).replaceAll("\r\n", "\n")));
  return verified(text, text.slice(0, start) + section + text.slice(end), name, true);
}
