import { asFailure, Failure } from "../../base/failure.ts";
import { keepOnly } from "../../base/permissions.ts";
import { VERSION } from "../../base/version.ts";
import { asSentence, columns } from "../shared/layout.ts";
import { readArguments } from "./arguments.ts";
import type { Command, CommandEntry, CommandTable } from "./command.ts";
import { commandHelp, groupHelp, programHelp } from "./help.ts";
import { print, tell, writeText } from "./output.ts";

const HELP = ["--help", "-h", "help"];

async function show(text: string): Promise<number> {
  await print(text);
  return 0;
}

function printJson(value: unknown): Promise<void> {
  return writeText(Deno.stdout, `${JSON.stringify(value)}\n`);
}

function pick<T>(choices: Record<string, T>, name: string): T {
  if (!Object.hasOwn(choices, name)) throw new Failure("usage", `Unknown command "${name}".`);
  return choices[name] as T;
}

async function run(name: string, summary: string | undefined, command: Command, args: string[]): Promise<number> {
  const invocation = readArguments(command, args);
  if (invocation.on("help")) return show(commandHelp(name, summary, command));
  const outcome = await command.run(invocation);
  if (!outcome) return 0;
  if (invocation.on("json")) await printJson(outcome.json);
  else if (outcome.text) await print(outcome.text);
  return outcome.failed ? 1 : 0;
}

/** What to tell a person whose command failed. */
function explanation(command: string, { code, message }: Failure): string {
  if (code === "usage") return `${message} See \`${command} --help\`.`;
  if (code !== "internal") return message;
  // No command put this error into words. Mostly it is the system's, about a file.
  const advice = /os error/.test(message)
    ? " Check that this path exists and that you may write there; HOME and ADHD_HUB_DATA_DIR decide where data goes."
    : "";
  return `Cannot finish \`${command}\`: ${asSentence(message)}${advice}`;
}

/** Runs the command that `args` names, with only its own permissions, and gives the exit status. */
export async function dispatch(table: CommandTable, args: string[]): Promise<number> {
  const [name = "help", ...rest] = args;
  if (name === "--version" || name === "-V") return show(`adhd-hub ${VERSION}`);
  if (HELP.includes(name)) {
    const topic = rest.filter((word) => !HELP.includes(word));
    return topic.length ? dispatch(table, [...topic, "--help"]) : show(programHelp(table));
  }
  let known = "adhd-hub";
  try {
    const entry = pick<CommandEntry>(Object.fromEntries(Object.values(table).flatMap(Object.entries)), name);
    known += ` ${name}`;
    keepOnly(entry.permissions);
    const { command } = await entry.load();
    if (!("subcommands" in command)) return await run(name, entry.summary, command, rest);
    const [sub = "help", ...subArgs] = rest;
    if (HELP.includes(sub)) return show(groupHelp(name, entry.summary, command));
    const subcommand = pick<Command>(command.subcommands, sub);
    known += ` ${sub}`;
    return await run(`${name} ${sub}`, undefined, subcommand, subArgs);
  } catch (error) {
    const failure = asFailure(error);
    const { code, message, details } = failure;
    if (args.includes("--json")) await printJson({ error: code, message, ...details });
    const candidates = (details.candidates ?? []) as { thread_id: string; title: string }[];
    await tell(explanation(known, failure));
    if (candidates.length) await tell(columns(candidates.map(({ thread_id, title }) => [thread_id, title])));
    return code === "usage" ? 2 : 1;
  }
}
