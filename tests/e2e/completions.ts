import assert from "node:assert/strict";
import { Machine } from "../support/program.ts";

/** A script for each shell that prints what it would offer after `words`. */
const ASK: Record<string, (words: string[]) => string> = {
  bash: (words) =>
    `source <(adhd-hub completions bash); COMP_WORDS=(adhd-hub ${words.join(" ")} ""); COMP_CWORD=${
      words.length + 1
    }; _adhd_hub; echo "\${COMPREPLY[@]}"`,
  zsh: (words) =>
    `compdef() { :; }; compadd() { print -- "$@"; }; source <(adhd-hub completions zsh); words=(adhd-hub ${
      words.join(" ")
    } ""); CURRENT=${words.length + 2}; _adhd_hub`,
  fish: (words) =>
    `adhd-hub completions fish | source; complete -C "adhd-hub ${words.join(" ")} ${words.length > 1 ? "--" : ""}"`,
};

for (const [shell, ask] of Object.entries(ASK)) {
  Deno.test(`${shell} completes commands, subcommands and options`, async () => {
    using machine = new Machine();
    for (
      const [words, offered, withheld] of [[[], "sync-project", "revoke"], [["token"], "revoke", "sync-project"], [
        ["tidy", "shelve"],
        "--project",
        "--stale",
      ], [["list", "--json"], "--stale", "--goal"]] as const
    ) {
      const { stdout, stderr } = await machine.exec(shell, ["-c", ask([...words])]);
      assert.deepEqual(
        [offered, withheld].map((word) => stdout.split(/\s+/).includes(word)),
        [true, false],
        `${words}: ${stdout}${stderr}`,
      );
    }
  });
}
