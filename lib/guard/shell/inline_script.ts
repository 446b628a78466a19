// Agents often edit files with a few lines of Python or JavaScript. Those are not parsed: only plain writes are found.
import { sortArguments } from "./arguments.ts";
import { type SimpleCommand, UNKNOWN } from "./simple_command.ts";

const MAX_WRITES = 20;
const TARGET = String.raw`(f?"[^"\n]{0,300}"|f?'[^'\n]{0,300}'|\w{1,60})`;
const WRITE = [
  String.raw`\bopen\(\s*${TARGET}\s*,\s*(?:mode\s*=\s*)?["'](?:[wax]|r\+)`,
  String.raw`(?:\bPath\(${TARGET}\)|\b${TARGET})\.(?:write_text|write_bytes|unlink)\(`,
  String
    .raw`\b(?:(?:write|append|writeText)File(?:Sync)?|unlinkSync|rmSync|(?:Bun|File)\.write|os\.remove)\(\s*${TARGET}\s*[,)]`,
].join("|");

function codeOf(command: SimpleCommand): string {
  if (!/^(?:python|node|bun|ruby|deno)$/.test(command.program)) return "";
  const { operands, values, has } = sortArguments(command.args, "-c -e --eval", true);
  if (operands[0] === "eval") return operands.at(-1)!;
  return values("-c -e --eval")[0] ?? ((operands[0] ?? "-") === "-" && !has("-V --version") ? command.stdin() : "");
}

/** The files that a script given on the command line, or as input, writes. */
export function scriptWrites(command: SimpleCommand): string[] {
  const code = codeOf(command);
  if (!code) return [];
  return [...code.matchAll(new RegExp(WRITE, "g")).take(MAX_WRITES)].flatMap((match) => {
    const target = match.slice(1).find(Boolean)!;
    const assigned = () =>
      new RegExp(String.raw`\b${target} ?= ?(?:(?:pathlib\.)?Path\()?(["'].*?["'])`).exec(code)?.[1];
    const literal = /^\w+$/.test(target) ? assigned() : target.replace(/^f/, "");
    if (literal) return literal.slice(1, -1);
    // A path that is worked out is taken to be in the project, unless the script shows another place.
    return /temp|tmp|["'][/~]\w/i.test(code) ? [] : UNKNOWN;
  });
}
