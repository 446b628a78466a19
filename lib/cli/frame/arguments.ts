import { parseArgs } from "node:util";
import { Failure, messageOf } from "../../base/failure.ts";
import { asSentence } from "../shared/layout.ts";
import type { Command, Invocation, Option } from "./command.ts";

/** A command's own options, and the two that every command takes. */
export function optionsOf(command: Command): Record<string, Option> {
  return { ...command.options, json: { about: "Print JSON" }, help: { about: "Show this help", short: "h" } };
}

function parse(command: Command, args: string[]): { positionals: string[]; values: Record<string, unknown> } {
  const options = Object.entries(optionsOf(command)).map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", multiple: Boolean(value), ...(short && { short }) },
  ]);
  try {
    return parseArgs({ args, options: Object.fromEntries(options), allowPositionals: true });
  } catch (error) {
    const problem = messageOf(error).replace(
      /To specify a positional.*/s,
      "Text that starts with a dash goes after `--`",
    );
    throw new Failure("usage", asSentence(problem));
  }
}

function checkCount(usage: string, args: string[]): void {
  const places = usage.split(" ").filter(Boolean);
  const missing = places.filter((place) => !place.startsWith("["))[args.length];
  if (missing) throw new Failure("usage", `Missing ${missing.replace("...", "")}.`);
  if (args.length > places.length && !usage.includes("...")) {
    throw new Failure("usage", `Unexpected argument "${args[places.length]}". Text with spaces needs quotes.`);
  }
}

/** Reads a command's arguments, or throws a `usage` failure. */
export function readArguments(command: Command, args: string[]): Invocation {
  const { positionals, values } = parse(command, args);
  if (!values.help) checkCount(command.usage ?? "", positionals);
  const list = (option: string) => (values[option] ?? []) as string[];
  return {
    args: positionals,
    on: (option) => values[option] === true,
    text: (option) => list(option).at(-1),
    list,
    integer(option) {
      const text = list(option).at(-1);
      if (text === undefined) return undefined;
      if (!/^\d{1,15}$/.test(text)) throw new Failure("usage", `--${option} takes a whole number, not "${text}".`);
      return Number(text);
    },
  };
}
