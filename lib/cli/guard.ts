import { runHook } from "../../hooks/entry.ts";
import type { Command, CommandGroup } from "./frame/command.ts";
import { command as audit } from "./guard/audit.ts";
import { command as explain } from "./guard/explain.ts";
import { begin, checkpoint, finish, observe, reset } from "./guard/manual.ts";
import { command as status } from "./guard/status.ts";
import { command as uninstall } from "./guard/uninstall.ts";

// Listed here for its help. `main.ts` starts it directly.
const hook: Command = {
  usage: "[DIR]",
  about: "Answer one hook event from stdin (agents run this)",
  options: {
    adapter: { value: "NAME", about: "claude, cursor, codex or gemini (Claude Code and Cursor are also detected)" },
    private: { about: "Pass at once unless `setup --private` enrolled the repository" },
  },
  run: () => runHook(Deno.args.slice(2)),
};

/** `adhd-hub guard` */
export const command: CommandGroup = {
  subcommands: { status, explain, begin, observe, checkpoint, finish, reset, audit, uninstall, hook },
};
