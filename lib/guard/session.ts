import type { GuardConfig } from "./config.ts";
import type { ManualAction, Work } from "./judgement.ts";
import type { RepoFile } from "./workspace.ts";

/** Where a session stands, by the names that `guard status` prints. */
export type Phase =
  | "not_required"
  | "required_unestablished"
  | "active"
  | "checkpoint_due"
  | "paused"
  | "completed"
  | "persistence_unavailable";

/** The files that a session changed in one worktree, on one branch, since its last checkpoint. */
export interface UnsavedFiles {
  worktree: string;
  branch: string;
  /** Empty when only commands that name no file have run. */
  files: string[];
  /** How many changes to further files did not fit in the list. */
  more: number;
  changedAt: number;
  /** The Hub has been told of them. */
  reported: boolean;
}

/** The latest delivery of one event, and what is needed to finish a call that has not ended. */
export interface Sighting {
  key: string;
  kind: string;
  /** The hook entries that delivered it. */
  sources: string[];
  /** The verdict from before the call, when the disk and the folder were as the call found them. */
  work?: Work;
  stamp?: string;
}

/** One agent session. Times are in milliseconds since 1970. */
export interface Session {
  id: string;
  agent: string;
  seenAt: number;
  ended: boolean;
  /** The phase, before the counts and failures that `phaseOf` lays over it. */
  standing: Exclude<Phase, "checkpoint_due" | "persistence_unavailable">;
  /** `guard begin` was run, so tiny edits count too. */
  begun: boolean;
  /** Where the latest evidence came from. */
  evidence: "none" | "hub" | "forge" | "manual";
  /** The latest write is in the outbox. */
  queued: boolean;
  threadId: string;
  /** The last few threads that it saved to. */
  threads: string[];
  /** The latest checkpoint said that the thread can be marked done. */
  ready: boolean;
  /** Fallback issues that it filed, as `owner/name#number`. */
  issues: string[];
  hubFailed: boolean;
  forgeFailed: boolean;
  unavailable: boolean;
  /** Changes since the last checkpoint. */
  mutations: number;
  /** Changes since `restedAt`, the last pause or completion. */
  sinceRest: number;
  restedAt: number;
  tinyEdits: number;
  tinyFiles: RepoFile[];
  unsaved: UnsavedFiles[];
  followUps: number;
  stopPassed: boolean;
  /** Denials since the gate last cleared, for the agent (`""`) and each subagent. */
  gates: { actor: string; rounds: number; denials: number; deniedAt: number; open: boolean }[];
  /** Messages that are given once, and have been. */
  said: string[];
  sightings: Sighting[];
  /** `guard` commands that it is running now, which must not fall on whichever session acted last. */
  running: { action: ManualAction; actor: string }[];
}

/** A session that has done nothing yet. */
export function newSession(id: string, agent: string, now: number): Session {
  return {
    id,
    agent,
    seenAt: now,
    ended: false,
    standing: "not_required",
    begun: false,
    evidence: "none",
    queued: false,
    threadId: "",
    threads: [],
    ready: false,
    issues: [],
    hubFailed: false,
    forgeFailed: false,
    unavailable: false,
    mutations: 0,
    sinceRest: 0,
    restedAt: 0,
    tinyEdits: 0,
    tinyFiles: [],
    unsaved: [],
    followUps: 0,
    stopPassed: false,
    gates: [],
    said: [],
    sightings: [],
    running: [],
  };
}

/** Starts a session afresh. Its unsaved files stay on record. */
export function restart(session: Session, now: number): void {
  const { id, agent, unsaved, sightings } = session;
  Object.assign(session, newSession(id, agent, now), { unsaved, sightings });
}

/** Whether something that last happened at `time` is past `stale_state_hours`. */
export function isStale(time: number, config: GuardConfig, now: number): boolean {
  return now - time >= config.stale_state_hours * 3_600_000;
}

/** The phase of a session. */
export function phaseOf(session: Session, config: GuardConfig): Phase {
  if (session.unavailable) return "persistence_unavailable";
  const due = session.standing === "active" && session.mutations >= config.checkpoint_after_mutations;
  return due ? "checkpoint_due" : session.standing;
}

/** True the first time that it is asked about `topic`. */
export function firstTime(session: Session, topic: string): boolean {
  return !session.said.includes(topic) && session.said.push(topic) > 0;
}

/** Lets the messages on these topics be given again. */
export function unsay(session: Session, ...topics: string[]): void {
  session.said = session.said.filter((topic) => !topics.includes(topic));
}
