import { resolvePath } from "../../base/paths.ts";
import { afterPhrase, type Arguments, lists, sortArguments } from "./arguments.ts";
import { scriptWrites } from "./inline_script.ts";
import { FAMILIES, type Rule } from "./rules.ts";
import { MAX_FOLDER, type SimpleCommand, textIn, UNKNOWN } from "./simple_command.ts";

const MAX_READS = 20;

/** What a command changes, as absolute paths, and the rule that says so. */
export interface Change {
  rule: string;
  paths: string[];
}

function patchedFiles(patch: string): string[] {
  return [...new Set(patch.matchAll(/^(?:--- a|\+\+\+ b)\/([^\t\r\n]+)/gm).map(([, path]) => path!))];
}

function targets(rule: Rule, args: Arguments, command: SimpleCommand): string[] | undefined {
  const operands = (rule.verbs ? afterPhrase(args.operands, rule.verbs) : args.operands)?.filter(Boolean);
  if (!operands || (rule.named && !operands.length)) return undefined;
  if ((rule.when && !args.has(rule.when)) || args.has(rule.unless ?? "")) return undefined;
  if (rule.output) return args.has(rule.output) ? args.values(rule.output) : undefined;
  switch (rule.changes) {
    case "all":
      return operands;
    case "last":
      // `host:path` is on another machine.
      return operands.slice(-1).filter((path) => !/^[^/]{2,}:/.test(path));
    case "after-first":
      return operands.slice(1);
    case "after-script":
      // After BSD's `sed -i .bak`, the script comes second.
      return operands.slice(args.values("-e -E -f --expression --file").length ? 0 : 1).filter((path) =>
        !/^s([^\w.-]).*\1.*\1/.test(path)
      );
    case "existing": {
      const files = operands.slice(0, MAX_READS).filter((path) => path !== "-" && textIn(command, path) !== UNKNOWN);
      return files.length ? files : undefined;
    }
    case "patched": {
      const files = patchedFiles(textIn(command, args.values("-i")[0] ?? operands.at(-1) ?? "-"));
      return files.length ? files : ["."];
    }
    default:
      return ["."];
  }
}

function byTable(command: SimpleCommand): Change | undefined {
  const { program, args, cwd } = command;
  const family = FAMILIES.find(({ programs }) => lists(programs, program));
  if (!family) return undefined;
  const { valued, folder = "", unless, rules } = family;
  const words = program === "dd" ? args.map((arg) => `--${arg}`) : args;
  const sorted = sortArguments(words, [valued, folder, ...rules.map(({ output }) => output)].join(" "));
  if (sorted.has(`--help --dry-run ${unless ?? ""}`)) return undefined;
  const base = sorted.values(folder).slice(0, 3).reduce(resolvePath, cwd);
  if (base.length > MAX_FOLDER) return undefined;
  for (const rule of rules) {
    const paths = targets(rule, sorted, { ...command, cwd: base })?.filter((path) => path !== "-");
    if (paths) return { rule: rule.id, paths: paths.map((path) => resolvePath(base, path)) };
  }
}

/** Everything that one command changes. */
export function changesBy(command: SimpleCommand): Change[] {
  const scripted = scriptWrites(command).map((path) => resolvePath(command.cwd, path));
  return [byTable(command), { rule: "redirect", paths: command.writes }, { rule: "inline-script", paths: scripted }]
    .filter((change): change is Change => Boolean(change?.paths.length));
}
