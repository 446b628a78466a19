import type { Permission } from "../../base/permissions.ts";

/** One `--option` of a command. */
export interface Option {
  about: string;
  /** The placeholder for its value in help, such as `DIR`. Without one, the option is a switch. */
  value?: string;
  short?: string;
}

/** What the user typed after the command's name. */
export interface Invocation {
  args: string[];
  /** Whether a switch was given. */
  on(option: string): boolean;
  /** The last value of an option. */
  text(option: string): string | undefined;
  /** Every value of a repeated option. */
  list(option: string): string[];
  /** The last value of an option, which must be a whole number. */
  integer(option: string): number | undefined;
}

/** What a command has to show: `text` for people, `json` under `--json`. */
export interface Outcome {
  text: string;
  json: unknown;
  /** Exit with status 1 after printing. */
  failed?: boolean;
}

/** A command. It throws a `Failure` to fail; the code `usage` exits with status 2. */
export interface Command {
  /** Its positional arguments, such as `THREAD [WORDS...]`. Their number is checked against this. */
  usage?: string;
  /** Shown in `--help`; for a subcommand, the first line is its summary. */
  about?: string;
  options?: Record<string, Option>;
  run(invocation: Invocation): Outcome | void | Promise<Outcome | void>;
}

/** A command such as `token`, whose first argument chooses what to do. */
export interface CommandGroup {
  subcommands: Record<string, Command>;
}

/** A row of the command table. */
export interface CommandEntry {
  summary: string;
  permissions: readonly Permission[];
  load(): Promise<{ command: Command | CommandGroup }>;
}

/** Commands by the heading that `--help` lists them under, then by name. */
export type CommandTable = Record<string, Record<string, CommandEntry>>;
