// Adds and removes values in JSON text. jsonc-parser's own `modify` reformats the lines that it touches and drops
// comments beside a removed value, so only its parser is used.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { parseJson } from "../../guard/json.ts";
import { withLineEndingOf } from "./patch.ts";

/** Keys and array indexes, from the top of a document. */
export type JsonPath = readonly (string | number)[];

const lineAt = (text: string, offset: number) => text.slice(0, offset).split("\n").length;

/** What people write in settings files, and strict JSON forbids. */
export type Extension = "byte order mark" | "comment" | "trailing comma";

/** The first comment and the first trailing comma in a text, where it has them. */
export function beyondJson(text: string): { what: Extension; line: number }[] {
  if (parseJson(text) !== undefined) return [];
  const offsets = new Map<Extension, number>();
  const note = (what: Extension, offset: number) => void offsets.set(what, offsets.get(what) ?? offset);
  const scanner = createScanner(text);
  for (let comma; scanner.getPosition() < text.length;) {
    scanner.scan();
    const [offset, first = ""] = [scanner.getTokenOffset(), text[scanner.getTokenOffset()]];
    if (first === "/") note("comment", offset);
    else if ("]}".includes(first) && comma !== undefined) note("trailing comma", comma);
    else if (first.trim()) comma = first === "," ? offset : undefined;
  }
  return [...offsets].map(([what, offset]) => ({ what, line: lineAt(text, offset) }));
}

// One patch asks about the same text many times, and ~/.claude.json runs to megabytes.
let lastParsed: { text: string; root: Node | undefined } | undefined;

function parse(text: string): Node | undefined {
  if (lastParsed?.text === text) return lastParsed.root;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return (lastParsed = { text, root }).root;
  const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&").toLowerCase();
  throw new Error(`it is not valid JSON (${cause} on line ${lineAt(text, error.offset)})`);
}

function expect(node: Node, type: "object" | "array", path: JsonPath): Node {
  if (node.type === type) return node;
  throw new Error(`${path.length ? `"${path.join(".")}"` : "its top level"} is not an ${type}`);
}

/** Of two equal keys the last one counts, as it does for the agents. */
function find(node: Node | undefined, path: JsonPath): Node | undefined {
  for (const [depth, step] of path.entries()) {
    if (!node) break;
    const { children = [] } = expect(node, typeof step === "number" ? "array" : "object", path.slice(0, depth));
    node = typeof step === "number"
      ? children[step]
      : children.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
  }
  return node;
}

function valueOf({ type, value, children = [] }: Node): unknown {
  if (type === "object") return Object.fromEntries(children.map(valueOf) as [string, unknown][]);
  return type === "array" || type === "property" ? children.map(valueOf) : value;
}

/** The value at `path`, or undefined. */
export function readJson(text: string, path: JsonPath): unknown {
  const node = find(parse(text), path);
  return node && valueOf(node);
}

const endOf = (node: Node) => node.offset + node.length;

/** Where the comma after `node` is, if it has one. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  // After any comment that follows the last item, which stays on that item's line.
  const at = text.slice(0, close).trimEnd().length;
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const outer = indentAt(text, container.offset);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  let item = ` ${label}${JSON.stringify(value)}`;
  if (!last || text.slice(container.offset, close).includes("\n")) {
    const indent = last && text.slice(container.offset, last.offset).includes("\n")
      ? indentAt(text, last.offset)
      : outer + unit;
    item = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", `\n${indent}`);
    if (!last && !text.slice(at, close).includes("\n")) item += `\n${outer}`;
  }
  item = withLineEndingOf(text, item);
  if (!last) return text.slice(0, at) + item + text.slice(at);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${item},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${item}${text.slice(at)}`;
}

/** Sets a key that is not there yet, making the objects above it. A value that is there stays. */
export function addKey(text: string, path: readonly string[], value: unknown): string {
  const root = parse(text);
  if (!root) return addKey(text + withLineEndingOf(text, /[^\n]$/.test(text) ? "\n{}\n" : "{}\n"), path, value);
  if (find(root, path)) return text;
  const [above, key = ""] = [path.slice(0, -1), path.at(-1)];
  const parent = find(root, above);
  return parent ? append(text, parent, key, value) : addKey(text, above, { [key]: value });
}

/** Adds a value at the end of an array, making the array if need be. */
export function addItem(text: string, path: readonly string[], value: unknown): string {
  const list = find(parse(text), path);
  return list ? append(text, expect(list, "array", path), undefined, value) : addKey(text, path, [value]);
}

/** Removes a value, and then each container that this leaves empty. Of an emptied document, `""` is left. */
export function removeAt(text: string, path: JsonPath): string {
  const value = find(parse(text), path);
  if (!value) return text;
  const item = value.parent?.type === "property" ? value.parent : value;
  const container = item.parent;
  if (!container) return `${text.slice(0, item.offset)}${text.slice(endOf(item)).trimStart()}`.trimStart();
  const siblings = container.children ?? [];
  const inside = text.slice(container.offset + 1, item.offset) + text.slice(endOf(item), endOf(container) - 1);
  if (siblings.length === 1 && /^[\s,]*$/.test(inside)) return removeAt(text, path.slice(0, -1));

  let [before, after] = [text.slice(0, item.offset), text.slice(endOf(item))];
  const previous = siblings[siblings.indexOf(item) - 1];
  const [ownComma, previousComma] = [commaAfter(text, item), previous && commaAfter(text, previous)];
  if (ownComma !== undefined) after = text.slice(endOf(item), ownComma) + text.slice(ownComma + 1);
  else if (previousComma !== undefined) before = before.slice(0, previousComma) + before.slice(previousComma + 1);
  // What follows on the item's line must not be pulled up into a comment on the line before.
  const trimmed = before.trimEnd();
  const keepsBreak = !/^[ \t]*\r?\n/.test(after) && trimmed.includes("//", trimmed.lastIndexOf("\n") + 1);
  return (keepsBreak ? before : trimmed) + after;
}
