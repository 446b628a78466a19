import { resolvePath } from "../../base/paths.ts";
import { afterPhrase, lists, sortArguments } from "./arguments.ts";
import { foundPaths } from "./output.ts";
import type { SimpleCommand } from "./simple_command.ts";

/** A program that runs the command in its arguments. */
interface Prefix {
  programs: string;
  /** Subcommands under which it does. */
  verbs?: string;
  valued?: string;
  /** Options that name the folder to run in. */
  folder?: string;
  /** Options under which it runs nothing. */
  unless?: string;
  /** How many operands come before the command. */
  skip?: number;
  /** The only programs that it is taken to run. */
  only?: RegExp;
  /** What follows is a subcommand of its own. */
  itself?: boolean;
}

const PREFIXES: readonly Prefix[] = [
  { programs: "sudo doas", valued: "-u -g -p -C -D --user --group --chdir", folder: "-D --chdir", unless: "-l" },
  { programs: "env cross-env dotenv", valued: "-u -C -e --unset --chdir", folder: "-C --chdir" },
  { programs: "command", unless: "-v -V" },
  { programs: "builtin exec nohup setsid caffeinate busybox corepack" },
  { programs: "time nice ionice stdbuf", valued: "-n -c -f -o -i -e" },
  { programs: "timeout gtimeout", valued: "-s -k --signal --kill-after", skip: 1 },
  { programs: "flock", valued: "-w", skip: 1 },
  { programs: "npx bunx pnpx uvx", valued: "-p --package --from --with" },
  { programs: "npm pnpm yarn bun", verbs: "exec, dlx, x", valued: "-p -F --package --filter" },
  { programs: "pnpm yarn bun", valued: "-F --filter", only: /^(?:prisma|drizzle-kit|knex|typeorm|ng|nx|supabase)$/ },
  { programs: "uv poetry pipenv pdm hatch pipx", verbs: "run", valued: "-p --python --with --project --group" },
  { programs: "yarn", verbs: "workspace", skip: 1, itself: true },
  {
    // Only migrations: a container's paths are not the repository's.
    programs: "docker podman docker-compose",
    verbs: "compose exec, compose run, exec, run",
    valued: "-e -u -w -v -f --env --user --workdir",
    skip: 1,
    only: /^(?:python|manage\.py|alembic|flask|rails|bundle|php|prisma|npx)$/,
  },
  { programs: "bundle", verbs: "exec" },
  { programs: "python", only: /^(?:alembic|flask|django|poetry|uv|manage\.py)$/ },
  { programs: "php", only: /^artisan$/ },
];

/** The name that rules know a program by: `/usr/bin/python3.12` is `python`, and `prisma@latest` is `prisma`. */
export function programName(word: string): string {
  return word.slice(word.lastIndexOf("/") + 1).replace(/(?<=.)(?:@.*|\.exe|\.cmd)$/s, "").replace(
    /^python[\d.]+$/,
    "python",
  );
}

function running(outer: SimpleCommand, [word = "", ...args]: string[], folder = "."): SimpleCommand {
  return { ...outer, program: programName(word), args, cwd: resolvePath(outer.cwd, folder), writes: [] };
}

function throughPrefix(command: SimpleCommand, prefix: Prefix): SimpleCommand | undefined {
  const outer = sortArguments(command.args, prefix.valued, true);
  const afterVerb = prefix.verbs ? afterPhrase(outer.operands, prefix.verbs) : outer.operands;
  if (!afterVerb || outer.has(prefix.unless ?? "")) return undefined;
  const rest = sortArguments(afterVerb, prefix.valued, true).operands.slice(prefix.skip);
  const words = rest.slice(Math.max(0, rest.findIndex((word) => !/^\w+=/.test(word))));
  if (!words[0] || prefix.only?.test(programName(words[0])) === false) return undefined;
  return running(command, prefix.itself ? [command.program, ...words] : words, outer.values(prefix.folder ?? "")[0]);
}

function filledIn(words: string[], placeholder: string, paths: string[]): string[] {
  return words.flatMap((word) => word === placeholder ? paths : word.split(placeholder).join(paths[0]));
}

function throughXargs(command: SimpleCommand): SimpleCommand[] {
  const { operands, values } = sortArguments(command.args, "-I -n -P -L -d -a -s -E", true);
  const paths = command.stdin().trim().split(/\s+/, 100);
  const [placeholder] = values("-I");
  return [running(command, placeholder ? filledIn(operands, placeholder, paths) : [...operands, ...paths])];
}

function throughFind(command: SimpleCommand): SimpleCommand[] {
  const paths = foundPaths(command.args).slice(0, 100);
  const actions: string[][] = [];
  let open: string[] | undefined;
  for (const arg of command.args) {
    if (open && (arg === ";" || arg === "+")) open = undefined;
    else if (open) open.push(arg);
    else if (arg === "-exec" || arg === "-execdir") actions.push(open = []);
    else if (arg === "-delete") actions.push(["rm", "{}"]);
  }
  return actions.slice(0, 10).map((words) => running(command, filledIn(words, "{}", paths)));
}

/** The commands that `command` runs on behalf of its caller, as `sudo`, `xargs` and `find -exec` do. */
export function innerCommands(command: SimpleCommand): SimpleCommand[] {
  if (command.program === "xargs") return throughXargs(command);
  if (command.program === "find") return throughFind(command);
  return PREFIXES.filter(({ programs }) => lists(programs, command.program))
    .flatMap((prefix) => throughPrefix(command, prefix) ?? []).slice(0, 1);
}

/** The shell text that `command` runs, as `bash -c` and `eval` do, and the arguments that it gets from `$0` on. */
export function innerScript(command: SimpleCommand): string[] | undefined {
  if (command.program === "eval") return [command.args.join(" ")];
  if (!/^(?:ba|z|da|k)?sh$/.test(command.program)) return undefined;
  const { operands, has } = sortArguments(command.args, "-o -O", true);
  if (has("-n")) return undefined;
  return has("-c") ? operands : operands.length ? undefined : [command.stdin()];
}
