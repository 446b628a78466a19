import { columns, paragraphs } from "../shared/layout.ts";
import { optionsOf } from "./arguments.ts";
import type { Command, CommandGroup, CommandTable } from "./command.ts";
import { strong } from "./output.ts";

/** The text of `adhd-hub --help`. */
export function programHelp(table: CommandTable): string {
  return paragraphs(
    "adhd-hub keeps your place in half-finished work.",
    "Usage: adhd-hub COMMAND [options]",
    ...Object.entries(table).map(([heading, entries]) =>
      `${strong(heading)}\n${columns(Object.entries(entries).map(([name, { summary }]) => [name, summary]))}`
    ),
    "`adhd-hub COMMAND --help` explains one command, and `adhd-hub --version` prints the version.",
  );
}

/** The help of a group of subcommands. */
export function groupHelp(name: string, summary: string, { subcommands }: CommandGroup): string {
  const rows = Object.entries(subcommands).map(([sub, { about = "" }]) => [sub, about.split("\n")[0] ?? ""] as const);
  return paragraphs(summary, `Usage: adhd-hub ${name} COMMAND [options]`, columns(rows));
}

/** The help of one command. */
export function commandHelp(name: string, summary: string | undefined, command: Command): string {
  const rows = Object.entries(optionsOf(command)).map(([option, { about, value, short }]) =>
    [`${short ? `-${short}, ` : ""}--${option}${value ? ` ${value}` : ""}`, about] as const
  );
  const usage = ["Usage: adhd-hub", name, command.usage, "[options]"].filter(Boolean).join(" ");
  return paragraphs(summary, command.about, usage, columns(rows));
}
