import { AGENTS } from "../../project/agents/agents.ts";
import { audit } from "../../project/audit.ts";
import type { Command } from "../frame/command.ts";

/** `adhd-hub guard audit` */
export const command: Command = {
  usage: "[DIR]",
  about: "Check the committed hooks and settings, for CI\n" +
    "Exits 1 when they are broken or differ from what setup writes, and 0 when the guard is not installed.",
  run({ args: [dir = "."] }) {
    const result = audit(dir);
    const { installed, agents, problems, warnings } = result;
    const verdict = problems.length
      ? "Correct any file that cannot be read, then run `adhd-hub sync-project`."
      : installed
      ? `The continuity guard is installed for ${agents.map((name) => AGENTS[name].title).join(", ")}.`
      : "The continuity guard is not enabled in this project's files.";
    const failed = problems.length > 0;
    return { text: [...problems, ...warnings, verdict].join("\n"), json: { ok: !failed, ...result }, failed };
  },
};
