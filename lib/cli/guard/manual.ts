// The commands that steer a session by hand. They differ only in their action.
import { Failure, messageOf } from "../../base/failure.ts";
import type { Repository } from "../../base/git.ts";
import { worktreeName } from "../../guard/disk_workspace.ts";
import { HUB_TOOLS } from "../../guard/hub_tools.ts";
import type { ManualAction } from "../../guard/judgement.ts";
import { recordManual } from "../../guard/record_evidence.ts";
import { loadSettings } from "../../guard/settings.ts";
import type { State } from "../../guard/state.ts";
import { openStateFile, readState, updateState } from "../../guard/state_file.ts";
import type { Command, Invocation, Outcome } from "../frame/command.ts";
import { tell } from "../frame/output.ts";
import { statusOf } from "./status.ts";
import { pickSession, repositoryAt, SESSION_OPTION } from "./target.ts";

/** Applies an action, and gives the id of the session that it fell on. */
function apply(state: State, repository: Repository, action: ManualAction, wanted: string | undefined): string {
  const [{ config }, sessions, now] = [loadSettings(repository), state.sessions(), Date.now()];
  // The hook has seen which agent is running this command. Another may have acted since.
  const runners = sessions.filter(({ running }) => running.some((command) => command.action === action));
  const picked = pickSession(runners.length && wanted === undefined ? runners : sessions, wanted);
  const session = state.enter(picked?.id ?? "manual", "manual", config, now);
  const actor = session.running.find((command) => command.action === action)?.actor ?? "";
  if (recordManual({ state, session, actor, worktree: worktreeName(repository), config, now }, action)) {
    return session.id;
  }
  throw new Failure(
    "forbidden",
    action === "reset"
      ? "Cannot reset the session from one of its subagents."
      : "Cannot take your word for it in strict mode. Save with the Hub's tools, or with `adhd-hub save`.",
  );
}

async function steer({ args, text }: Invocation, action: ManualAction): Promise<Outcome> {
  const repository = repositoryAt(args[0]);
  const change = (state: State) => apply(state, repository, action, text("session"));
  let file;
  try {
    file = openStateFile(repository);
  } catch (error) {
    // A sandboxed shell cannot write .git, but its agent's hook can, and applies the command when it ends.
    const state = readState(repository);
    if (!state.sessions().some(({ running }) => running.some((command) => command.action === action))) {
      throw new Failure("store_failed", `Cannot save the guard's state: ${messageOf(error)}`, { cause: error });
    }
    const id = change(state);
    await tell("This shell cannot write the guard's state, so the hook applies the command.");
    return { text: "", json: { session_id: id, applied_by: "hook" } };
  }
  return statusOf(repository, updateState(file, change));
}

function manual(about: string, action: ManualAction): Command {
  return { usage: "[DIR]", about, options: SESSION_OPTION, run: (invocation) => steer(invocation, action) };
}

/** `adhd-hub guard begin` */
export const begin: Command = manual("Require continuity from now on, even for tiny edits", "begin");

/** `adhd-hub guard checkpoint` */
export const checkpoint: Command = manual("Declare that progress was saved (unverified)", "checkpoint");

/** `adhd-hub guard finish` */
export const finish: Command = manual("Declare that the work is complete (unverified)", "complete");

/** `adhd-hub guard reset` */
export const reset: Command = manual("Start a session afresh, keeping its list of unsaved files", "reset");

/** `adhd-hub guard observe` */
export const observe: Command = {
  usage: "[DIR]",
  about: "Declare a Hub call (unverified), or that nothing can be saved",
  options: {
    tool: { value: "NAME", about: "The Hub tool that was called, such as resolve_project" },
    "persistence-unavailable": { about: "Neither the Hub nor the forge works: stop denying and asking" },
    ...SESSION_OPTION,
  },
  run(invocation) {
    const action = invocation.on("persistence-unavailable")
      ? "unavailable"
      : HUB_TOOLS.get(invocation.text("tool") ?? "");
    if (action) return steer(invocation, action);
    throw new Failure(
      "usage",
      `Give --persistence-unavailable, or --tool with one of ${[...HUB_TOOLS.keys()].join(", ")}.`,
    );
  },
};
