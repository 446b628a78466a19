import { resolvePath } from "../base/paths.ts";
import type { FileChange } from "./event.ts";
import { combineWork, noWork, type Work } from "./judgement.ts";
import type { Workspace } from "./workspace.ts";

const SHORT_LINE = 120;
const MAX_FILES = 500;

// By file name, since `#` starts a heading in Markdown and a directive in C.
const COMMENTS: [file: RegExp, line: RegExp][] = [
  [/\.(?:mdx?|html?|xml|svg)$/, /^<!--.*-->$/],
  [/\.(?:py|rb|sh|bash|zsh|fish|pl|r|exs?|tf|nix|ya?ml|toml|ini|cfg|conf|ps1)$|(?:file|ignore|\.env)$/, /^#/],
  [/\.(?:sql|lua|hs|elm)$/, /^--/],
  [/\.(?:clj[sc]?|el|lisp|scm)$/, /^;/],
  [/\.(?:txt|rst|csv|json)$/, /^$/],
];
const C_COMMENT = /^(?:\/\/|\/\*(?!.*\*\/.)|\*(?: (?!.*[{;]$)|\/$|$)|\{\/\*.*\*\/\}$)/;

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}

/** The lines that differ, without those that both sides start and end with. */
function differing(before: string[], after: string[]): [string[], string[]] {
  const shared = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shared && before[start] === after[start]) start++;
  while (start + end < shared && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [before.slice(start, before.length - end), after.slice(start, after.length - end)];
}

function sizeOf(path: string, replacements: [string, string][]): Omit<Work, "files"> {
  const squeezed = (lines: string[]) => lines.join("").replace(/\s+/g, "");
  const changed = replacements.map(([before, after]) => differing(linesOf(before), linesOf(after)))
    .filter(([before, after]) => squeezed(before) !== squeezed(after));
  if (!changed.length) return { size: "none", rule: "whitespace-only" };
  const comment = COMMENTS.find(([file]) => file.test(path.toLowerCase()))?.[1] ?? C_COMMENT;
  const code = (lines: string[]) => lines.filter((line) => !comment.test(line)).join("\n");
  if (changed.every(([before, after]) => code(before) === code(after))) return { size: "tiny", rule: "comments-only" };
  const short = (lines: string[]) => lines.length <= 1 && (lines[0] ?? "").length <= SHORT_LINE;
  return changed.length === 1 && changed[0]!.every(short)
    ? { size: "tiny", rule: "one-short-line" }
    : { size: "work", rule: "edit" };
}

function judgeChange(change: FileChange, cwd: string, workspace: Workspace): Work {
  const path = resolvePath(cwd, change.path);
  const file = workspace.locate(path);
  if (!file) return noWork("outside-repository");
  let replacements = "replacements" in change ? change.replacements : undefined;
  if ("content" in change) {
    const onDisk = workspace.read(path);
    if (onDisk !== undefined) replacements = [[onDisk, change.content]];
  }
  const { size, rule } = replacements ? sizeOf(file.path, replacements) : { size: "work", rule: "whole-file" } as const;
  return { size, rule, files: size === "none" ? [] : [file] };
}

/** Judges what a file tool or a patch does. */
export function judgeChanges(changes: readonly FileChange[], cwd: string, workspace: Workspace): Work {
  const named = changes.filter(({ path }) => path).slice(0, MAX_FILES);
  return combineWork(named.map((change) => judgeChange(change, cwd, workspace)), "no-file");
}
