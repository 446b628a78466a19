import { messageOf } from "../../base/failure.ts";
import type { Env } from "../../base/folders.ts";
import { findRepository } from "../../base/git.ts";
import { parseJson } from "../../guard/json.ts";
import { ENROLMENT_TEXT, enrolmentPath } from "../../guard/settings.ts";
import { type Agent, hookEvents, type Wiring } from "../agents/agent.ts";
import { wrapperPath, wrapperText } from "../hook_commands.ts";
import { writeExactly } from "../site_file.ts";
import { ON_WINDOWS } from "../sites.ts";
import { feed, type Surroundings } from "./child.ts";
import { scratchRepository } from "./scratch.ts";

const SHELL = ON_WINDOWS ? ["powershell", "-NoProfile", "-Command"] : ["/bin/sh", "-c"];

async function tryHook(agent: Agent, event: string, command: string, where: Surroundings): Promise<string | undefined> {
  const { cwd } = where;
  const payload = { hook_event_name: event, session_id: event, cwd, ...agent.writeCall(`${cwd}/trial.txt`) };
  const { code, text } = await feed([...SHELL, command], payload, where);
  if (code) return `exited with status ${code}`;
  if (text.trim() && !parseJson(text)) return "did not print JSON";
  const isGate = agent.dialect.read(payload)?.kind === "before";
  if (isGate && !text.includes('"deny"')) return "let an edit through with no thread open";
}

/**
 * Runs each of an agent's hooks, and gives the first fault. The commands are those that setup writes, never those in
 * the project's files: the caller has compared the two, and a cloned repository must not get to run its own.
 */
export async function tryHooks(
  agent: Agent,
  { hooks }: Wiring,
  enrolled: boolean,
  env: Env,
): Promise<string | undefined> {
  const { dialect } = agent;
  using scratch = scratchRepository(env);
  writeExactly(`${scratch.cwd}/${wrapperPath(dialect)}`, wrapperText(dialect), undefined, true);
  const repository = findRepository(scratch.cwd);
  if (enrolled && repository) writeExactly(enrolmentPath(repository), ENROLMENT_TEXT, undefined, false);
  for (const { event } of hookEvents(dialect)) {
    const fault = await tryHook(agent, event, hooks.command(event), scratch)
      .catch((error) => `could not be run (${messageOf(error)})`);
    if (fault) return `Its ${event} hook ${fault}.`;
  }
}
