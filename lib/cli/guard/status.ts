import type { Repository } from "../../base/git.ts";
import { lastHookFailure } from "../../guard/last_failure.ts";
import { isStale, newSession, type Phase, phaseOf, restart } from "../../guard/session.ts";
import { isEnforced, loadSettings, type Settings, turnsGuardOff } from "../../guard/settings.ts";
import { readState } from "../../guard/state_file.ts";
import type { Command, Outcome } from "../frame/command.ts";
import { strong } from "../frame/output.ts";
import { pickSession, repositoryAt, SESSION_OPTION } from "./target.ts";

const MEANINGS: Record<Phase, string> = {
  not_required: "no work so far",
  required_unestablished: "work needs a Hub thread first",
  active: "work is under way",
  checkpoint_due: "there are enough changes to save",
  paused: "the place is saved",
  completed: "the thread is finished",
  persistence_unavailable: "nothing is denied, and nothing is saved",
};

function whyOff(settings: Settings): string | undefined {
  if (turnsGuardOff(Deno.env.get("ADHD_HUB_GUARD"))) return "ADHD_HUB_GUARD is off.";
  return isEnforced(settings) ? undefined : settings.problem ?? "The settings turn the guard off.";
}

/** What `guard status` shows of a session: the one named, or else the latest. */
export function statusOf(repository: Repository, wanted: string | undefined): Outcome {
  const settings = loadSettings(repository);
  const { config, problem, ignored } = settings;
  const sessions = readState(repository).sessions();
  const found = pickSession(sessions, wanted);
  const now = Date.now();
  const session = found ? { ...found } : newSession("", "", now);
  if (isStale(session.seenAt, config, now)) restart(session, now);
  const [phase, off, failure] = [phaseOf(session, config), whyOff(settings), lastHookFailure(repository)];
  const unsaved = session.unsaved.flatMap(({ files }) => files);
  const json = {
    phase,
    mutations_since_checkpoint: session.mutations,
    session_id: found?.id ?? null,
    agent: found?.agent ?? null,
    last_seen_at: found ? new Date(Math.min(found.seenAt, now)).toISOString() : null,
    ended: session.ended,
    thread_id: session.threadId || null,
    evidence: session.evidence,
    unverified: session.evidence === "manual",
    queued: session.queued,
    fallback_issue: session.issues.at(-1) ?? null,
    unsaved_files: unsaved,
    stop_follow_ups: session.followUps,
    mode: config.mode,
    enforced: !off,
    forge_fallback: config.forge_fallback,
    config_problem: problem ?? null,
    config_notes: ignored,
    last_failure: failure ?? null,
    sessions: sessions.map(({ id }) => id).reverse(),
  };
  const source = {
    none: "",
    hub: "a Hub call",
    forge: `issue ${json.fallback_issue}`,
    manual: "declared by hand, unverified",
  };
  const rows = {
    Phase: `${strong(phase)} (${MEANINGS[phase]})`,
    Mode: off ? `nothing is enforced. ${off}` : config.mode,
    Session: found
      ? `${found.id} (${found.agent}, ${found.ended ? "ended" : "last seen"} ${json.last_seen_at})`
      : "none: no hook has run here. `adhd-hub guard audit` checks that they are installed.",
    Fallback: config.forge_fallback ? "" : "the forge fallback is off here: file no [ADHD] issue",
    Thread: session.threadId,
    Evidence: source[session.evidence] + (session.queued ? "; the last save is queued, and not on the Hub yet" : ""),
    Changes: found ? `${session.mutations} since the last checkpoint` : "",
    Unsaved: unsaved.slice(0, 10).join(", ") + (unsaved.length > 10 ? ", and more" : ""),
    Failure: failure ? `${failure.reason} (${failure.at})` : "",
    Note: ignored.join(" "),
  };
  const lines = Object.entries(rows).filter(([, text]) => text).map(([label, text]) => label.padEnd(10) + text);
  return { json, text: lines.join("\n") };
}

/** `adhd-hub guard status` */
export const command: Command = {
  usage: "[DIR]",
  about: "Show a session's phase, evidence and unsaved files",
  options: SESSION_OPTION,
  run: ({ args, text }) => statusOf(repositoryAt(args[0]), text("session")),
};
