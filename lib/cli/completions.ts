import { Failure } from "../base/failure.ts";
import { optionsOf } from "./frame/arguments.ts";
import type { Command, CommandTable } from "./frame/command.ts";

/** What may follow each start of a command line: `""`, `token`, `token create`. */
type Choices = Map<string, string[]>;

async function choicesOf(table: CommandTable): Promise<Choices> {
  const entries = Object.values(table).flatMap((group) => Object.entries(group));
  const choices: Choices = new Map([["", [...entries.map(([name]) => name), "--help", "--version"]]]);
  const flags = (command: Command) => Object.keys(optionsOf(command)).map((option) => `--${option}`);
  for (const [name, { load }] of entries) {
    const { command } = await load();
    choices.set(name, "subcommands" in command ? Object.keys(command.subcommands) : flags(command));
    if (!("subcommands" in command)) continue;
    for (const [sub, subcommand] of Object.entries(command.subcommands)) {
      choices.set(`${name} ${sub}`, flags(subcommand));
    }
  }
  return choices;
}

/** The arms of a `case` on the words typed so far, each followed by a space. Longer starts come first. */
function caseArms(choices: Choices): string {
  return [...choices].sort(([a], [b]) => b.length - a.length)
    .map(([start, words]) => `    ${start ? `"${start} "*` : '" "'}) choices="${words.join(" ")}" ;;`).join("\n");
}

const SCRIPTS: Record<string, (choices: Choices) => string> = {
  bash: (choices) =>
    `_adhd_hub() {
  local choices=
  case "\${COMP_WORDS[*]:1:COMP_CWORD-1} " in
${caseArms(choices)}
  esac
  COMPREPLY=($(compgen -W "$choices" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _adhd_hub adhd-hub`,
  zsh: (choices) =>
    `_adhd_hub() {
  local choices=
  case "\${words[2,CURRENT-1]} " in
${caseArms(choices)}
  esac
  compadd -- \${=choices} || _files
}
compdef _adhd_hub adhd-hub`,
  fish: (choices) =>
    [...choices].map(([start, words]) => {
      const more = words.every((word) => word.startsWith("--")) ? "( .*)?" : "";
      const typed = `string match -qr -- "^\\S+${
        start && ` ${start}`
      }${more}\\$" (string join " " -- (commandline -opc))`;
      return `complete -c adhd-hub ${more ? "" : "-f "}-n '${typed}' -a '${words.join(" ")}'`;
    }).join("\n"),
};

/** `adhd-hub completions`, for the commands of a table. */
export function completionsCommand(table: CommandTable): Command {
  return {
    usage: "SHELL",
    about:
      "For bash or zsh, add `source <(adhd-hub completions SHELL)` to its rc file.\nFor fish, add `adhd-hub completions fish | source`.",
    async run({ args: [shell = ""] }) {
      const script = Object.hasOwn(SCRIPTS, shell) ? SCRIPTS[shell] : undefined;
      if (!script) throw new Failure("usage", `SHELL is bash, zsh or fish, not "${shell}".`);
      const choices = await choicesOf(table);
      return { text: script(choices), json: Object.fromEntries(choices) };
    },
  };
}
