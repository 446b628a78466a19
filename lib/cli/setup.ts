import { Failure } from "../base/failure.ts";
import type { Env } from "../base/folders.ts";
import { parseAgents } from "../project/agents/agents.ts";
import { setUp, type SetupRequest } from "../project/set_up.ts";
import { uninstall, uninstallAll } from "../project/uninstall.ts";
import type { Command, Invocation, Outcome } from "./frame/command.ts";
import { removalOutcome, setupOutcome } from "./setup/report.ts";

/** Sets up a project as `adhd-hub setup` does. `{ dir }` alone is enough. */
export function setUpProject(request: SetupRequest, env: Env): Outcome {
  return setupOutcome(setUp(request, env), request.preview, env);
}

function checkCombination({ args, on }: Invocation): void {
  const clash = on("uninstall") && ["check", "project-skills"].find(on);
  if (clash) throw new Failure("usage", `--uninstall does not go with --${clash}.`);
  if (on("all") && (!on("uninstall") || args.length)) {
    throw new Failure("usage", "--all goes with --uninstall, and with no folder.");
  }
}

/** `adhd-hub setup` */
export const command: Command = {
  usage: "[DIR]",
  about: "Gives each agent the Hub's tools and instructions, in the repository that holds DIR (default: this one).\n" +
    "What is installed already is brought up to date. Your own settings, comments and formatting are kept.",
  options: {
    "continuity-guard": { about: "Also install hooks that hold agents to their thread" },
    "project-skills": { about: "Also copy the session skill into the project" },
    agents: {
      value: "LIST",
      about: "Any of claude, cursor, codex, gemini, openclaw, all (default: claude, cursor and those found)",
    },
    private: { about: "Leave the work tree alone: wire your own settings, and guard this repository for you only" },
    "dry-run": { about: "Show what would change, and write nothing" },
    check: { about: "Write nothing, and exit 1 if a committed file is out of date" },
    uninstall: { about: "Remove what setup wrote. Your threads stay" },
    all: { about: "With --uninstall: from every project on this machine" },
  },
  run(invocation) {
    checkCombination(invocation);
    const { args: [dir = "."], on, list } = invocation;
    const env = Deno.env.toObject();
    const agents = list("agents").length ? parseAgents(list("agents")) : undefined;
    const [guard, dryRun] = [on("continuity-guard"), on("dry-run")];
    if (on("uninstall")) {
      const removal = { agents, guardOnly: guard, privateOnly: on("private"), dryRun };
      const changes = on("all") ? uninstallAll(removal, env) : uninstall(dir, removal, env);
      return removalOutcome(guard ? "the guard" : "the wiring", changes, dryRun);
    }
    const preview = on("check") ? "check" : dryRun ? "dry-run" : undefined;
    return setUpProject({ dir, agents, guard, skills: on("project-skills"), private: on("private"), preview }, env);
  },
};
