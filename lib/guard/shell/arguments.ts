/** Whether a list split by spaces holds `word`. */
export function lists(list: string, word: string): boolean {
  return list.includes(word) && list.split(" ").includes(word);
}

/** A program's arguments, sorted. */
export interface Arguments {
  operands: string[];
  /** Whether any of the options, given as `"-n --dry-run"`, is there. */
  has(options: string): boolean;
  /** The values given to any of the options. */
  values(options: string): string[];
}

/**
 * Sorts arguments by the usual conventions. `valued` lists the options that take a value, as `"-m --message"`.
 * With `optionsFirst`, all from the first operand on are operands, as they are for a prefix such as `sudo`.
 */
export function sortArguments(args: readonly string[], valued = "", optionsFirst = false): Arguments {
  const operands: string[] = [];
  const given: [option: string, value?: string][] = [];
  let optionsOver = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index]!;
    if (optionsOver || arg[0] !== "-" || arg === "-") {
      operands.push(arg);
      optionsOver ||= optionsFirst;
    } else if (arg[1] === "-") {
      const [, option = arg, value] = /^([^=]+)=(.*)/s.exec(arg) ?? [];
      given.push([option, value ?? (lists(valued, option) ? args[++index] : undefined)]);
      optionsOver = arg === "--";
    } else {
      for (let at = 1; at < 20 && /\w/.test(arg[at] ?? ""); at++) {
        const option = `-${arg[at]}`;
        const value = lists(valued, option) ? arg.slice(at + 1) || args[++index] : undefined;
        given.push([option, value]);
        if (value !== undefined) break;
      }
    }
  }
  const among = (options: string) => given.filter(([option]) => lists(options, option));
  return {
    operands,
    has: (options) => among(options).length > 0,
    values: (options) => among(options).flatMap(([, value]) => value ?? []),
  };
}

/** The operands that follow the first of `phrases` (`"add, migrate dev"`) that they start with, if any. */
export function afterPhrase(operands: readonly string[], phrases: string): string[] | undefined {
  const words = phrases.split(", ").map((phrase) => phrase.split(" "))
    .find((phrase) => phrase.every((word, index) => word === operands[index]));
  return words && operands.slice(words.length);
}
