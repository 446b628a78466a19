import { sortArguments } from "./arguments.ts";
import { type SimpleCommand, TEMPORARY, textIn, UNKNOWN } from "./simple_command.ts";

/** Patterns for the files that `find` would visit. */
export function foundPaths(args: readonly string[]): string[] {
  const rest = args.filter((arg) => !/^-[HLP]$/.test(arg));
  const end = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = end < 0 ? rest : rest.slice(0, end);
  const wanted = (index: number) => !/^(?:!|-not)$/.test(rest[index - 2] ?? "") && rest[index + 1] !== "-prune";
  const names = rest.filter((_, index) => /^-i?name$/.test(rest[index - 1] ?? "") && wanted(index)).slice(0, 10);
  return (roots.length ? roots : ["."]).flatMap((root) => names.length ? names.map((name) => `${root}/${name}`) : root);
}

/** What a command prints, as far as paths and the text of an issue depend on it. `root` is the repository's top. */
export function outputOf(command: SimpleCommand, root: string): string {
  const { program, args, cwd } = command;
  const { operands } = sortArguments(args, "-n -e -m -A -B -C -g -t -k");
  switch (program) {
    case "echo":
      return args.filter((arg) => !/^-[neE]+$/.test(arg)).join(" ");
    case "printf":
      return args.slice(/^%s(?:\\n)?$/.test(args[0] ?? "") ? 1 : 0).join("\n").replaceAll("\\n", "\n");
    case "cat":
      return (operands.length ? operands.slice(0, 5) : ["-"]).map((file) => textIn(command, file)).join("");
    case "tee":
    case "sort":
    case "uniq":
    case "head":
    case "tail":
      return command.stdin();
    case "grep":
    case "rg":
      return operands.length > 1 ? operands.slice(1).join("\n") : command.stdin();
    case "ls":
      return operands.join("\n") || UNKNOWN;
    case "find":
      return foundPaths(args).join("\n");
    case "pwd":
      return cwd;
    case "mktemp":
      return TEMPORARY;
    case "git":
      return args.includes("--show-toplevel") ? root : UNKNOWN;
    case "jq": {
      // It is how agents build the JSON of an issue: one of its words holds the title.
      const title = args.map((arg) => /(?:^|title"?:\s*")(\[adhd\].*)/i.exec(arg)?.[1]).find(Boolean);
      return title ? JSON.stringify({ title, body: args.join("\n") }) : UNKNOWN;
    }
    default:
      return UNKNOWN;
  }
}
