import type { GuardConfig } from "./config.ts";
import { type Fields, parseJson } from "./json.ts";
import { isStale, newSession, restart, type Session } from "./session.ts";

/** The most characters that the state file holds. Every hook call reads and writes all of it. */
export const MAX_STATE_SIZE = 128 * 1024;
const IDLE_MS = 30 * 60_000;

const FILE = { worktree: "", branch: "", path: "" };
/** An example of every field. A list shows the shape of its items. */
const SHAPE = {
  ...newSession("", "", 0),
  threads: [""],
  issues: [""],
  tinyFiles: [FILE],
  unsaved: [{ worktree: "", branch: "", files: [""], more: 0, changedAt: 0, reported: false }],
  gates: [{ actor: "", rounds: 0, denials: 0, deniedAt: 0, open: false }],
  said: [""],
  sightings: [{ key: "", kind: "", sources: [""] }],
  running: [{ action: "", actor: "" }],
};

function hasShape(value: unknown, shape: unknown): boolean {
  if (Array.isArray(shape)) return Array.isArray(value) && value.every((item) => hasShape(item, shape[0]));
  if (typeof value !== typeof shape || value === null) return false;
  if (typeof shape !== "object") return typeof value !== "number" || value >= 0;
  for (const key in shape) if (!hasShape((value as Fields)[key], (shape as Fields)[key])) return false;
  return true;
}

/** Whether a session has ended, or been idle for 30 minutes. */
export function isOver(session: Session, now: number): boolean {
  return session.ended || now - session.seenAt >= IDLE_MS;
}

function hasUnreported({ unsaved }: Session): boolean {
  return unsaved.some(({ reported }) => !reported);
}

function parseSession(line: string): Session | undefined {
  const record = parseJson(line);
  return hasShape(record, SHAPE) ? record as Session : undefined;
}

/**
 * Every session of a repository. It is stored as JSON with one session to a line, so that a hook call parses only its
 * own, and damage costs only the lines that it touches.
 */
export class State {
  // The latest is last. One that has not been needed is still its line.
  #records: (Session | string)[];

  constructor(text = "") {
    this.#records = text.split("\n]}", 1)[0]!.split("\n").filter((line) => line.startsWith('{"id":'))
      .map((line) => line.endsWith(",") ? line.slice(0, -1) : line);
  }

  /** Parses the records whose line holds `text`, and gives them along with those already parsed. */
  #open(text: string): Session[] {
    this.#records = this.#records
      .map((record) => typeof record === "string" && record.includes(text) ? parseSession(record) : record)
      .filter((record) => record !== undefined);
    return this.#records.filter((record) => typeof record !== "string");
  }

  /** Every sound session, the latest last. */
  sessions(): Session[] {
    return this.#open("");
  }

  /** The fallback issues that any session has filed. */
  issues(): string[] {
    return this.#open('"issues":["').flatMap(({ issues }) => issues);
  }

  /** Forgets the files in a worktree that the Hub has been told were dropped. */
  coverReported(worktree: string): void {
    for (const session of this.#open('"reported":true')) {
      session.unsaved = session.unsaved.filter((group) => !group.reported || group.worktree !== worktree);
    }
  }

  /** The session `id`, made the latest. A missing, damaged or stale one starts afresh. */
  enter(id: string, agent: string, config: GuardConfig, now: number): Session {
    const stored = this.#open(JSON.stringify({ id }).slice(0, -1)).find((record) => record.id === id);
    if (stored && isStale(stored.seenAt, config, now)) restart(stored, now);
    const session = stored ?? newSession(id, agent, now);
    // A new session is the time to clear out those that no longer matter.
    const others = stored ? this.#records.filter((record) => record !== stored) : this.sessions()
      .filter((other) => !isStale(other.seenAt, config, now) || hasUnreported(other));
    this.#records = [...others, session];
    return Object.assign(session, { seenAt: now, ended: false });
  }

  #text(): string {
    const lines = this.#records.map((record) => typeof record === "string" ? record : JSON.stringify(record));
    return `{"sessions":[\n${lines.join(",\n")}\n]}`;
  }

  /** The text to store. Past the size limit, sessions that are over and have nothing left to report go first. */
  serialize(): string {
    const text = this.#text();
    if (text.length <= MAX_STATE_SIZE) return text;
    const sessions = this.sessions();
    const now = sessions.at(-1)?.seenAt ?? 0;
    const worth = (session: Session) => Number(!isOver(session, now)) + 2 * Number(hasUnreported(session));
    // A tenth is freed, so that the next call need not do this again.
    let excess = text.length - 0.9 * MAX_STATE_SIZE;
    const dropped = new Set<Session>();
    for (const session of sessions.slice(0, -1).sort((a, b) => worth(a) - worth(b))) {
      if (excess <= 0) break;
      dropped.add(session);
      excess -= JSON.stringify(session).length;
    }
    this.#records = sessions.filter((session) => !dropped.has(session));
    return this.#text();
  }
}
