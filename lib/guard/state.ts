import type { GuardConfig } from "./config.ts";
import { fieldsOf, listOf } from "./json.ts";
import { isStale, newSession, restart, type Session } from "./session.ts";

/** The most characters that the state file holds. Every hook call reads and writes all of it. */
export const MAX_STATE_SIZE = 128 * 1024;
const IDLE_MS = 30 * 60_000;

const FILE = { worktree: "", branch: "", path: "" };
/** An example of every field. A list shows the shape of its items. */
const SHAPE = {
  ...newSession("", "", 0),
  issues: [""],
  tinyFiles: [FILE],
  unsaved: [{ worktree: "", branch: "", files: [""], more: 0, changedAt: 0, reportedAt: 0 }],
  gates: [{ actor: "", rounds: 0, denials: 0, deniedAt: 0, open: false }],
  said: [""],
  sightings: [{ key: "", kind: "", sources: [""] }],
  running: [{ action: "", actor: "" }],
};

function hasShape(value: unknown, shape: unknown): boolean {
  if (Array.isArray(shape)) return Array.isArray(value) && value.every((item) => hasShape(item, shape[0]));
  if (typeof value !== typeof shape || value === null) return false;
  if (typeof shape !== "object") return typeof value !== "number" || value >= 0;
  return Object.entries(shape!).every(([key, field]) => hasShape((value as Record<string, unknown>)[key], field));
}

/** Whether a session has ended, or been idle for 30 minutes. */
export function isOver(session: Session, now: number): boolean {
  return session.ended || now - session.seenAt >= IDLE_MS;
}

/** Every session of a repository. Whatever is damaged in the stored text is left out. */
export class State {
  // The latest is last. A record is checked only when used, as most calls need just their own.
  #records: Session[];

  constructor(text = "") {
    this.#records = listOf(fieldsOf(text).sessions).filter((record) => fieldsOf(record) === record) as Session[];
  }

  /** Every sound session, the latest last. */
  sessions(): Session[] {
    return this.#records = this.#records.filter((record) => hasShape(record, SHAPE));
  }

  /** The fallback issues that any session has filed. */
  issues(): string[] {
    return this.#records.flatMap(({ issues }) => hasShape(issues, SHAPE.issues) ? issues : []);
  }

  /** Forgets the files in a worktree that the Hub has been told were dropped. */
  coverReported(worktree: string): void {
    for (const record of this.#records.filter(({ unsaved }) => Array.isArray(unsaved))) {
      record.unsaved = record.unsaved.filter((group) => !group?.reportedAt || group.worktree !== worktree);
    }
  }

  /** The session `id`, made the latest. A missing, damaged or stale one starts afresh. */
  enter(id: string, agent: string, config: GuardConfig, now: number): Session {
    const stored = this.#records.find((record) => record.id === id);
    const session = stored && hasShape(stored, SHAPE) ? stored : newSession(id, agent, now);
    if (isStale(session.seenAt, config, now)) restart(session, now);
    const matters = (other: Session) => !isStale(other.seenAt, config, now) || listOf(other.unsaved).length > 0;
    this.#records = [...this.#records.filter((record) => record.id !== id && matters(record)), session];
    return Object.assign(session, { seenAt: now, ended: false });
  }

  /** The text to store. Past the size limit, sessions that are over and have nothing left to report go first. */
  serialize(): string {
    const text = JSON.stringify({ sessions: this.#records });
    if (text.length <= MAX_STATE_SIZE) return text;
    const sessions = this.sessions();
    const now = sessions.at(-1)?.seenAt ?? 0;
    const worth = (session: Session) =>
      Number(!isOver(session, now)) + 2 * Number(session.unsaved.some(({ reportedAt }) => !reportedAt));
    // A tenth is freed, so that the next call need not do this again.
    let excess = text.length - 0.9 * MAX_STATE_SIZE;
    const dropped = new Set<Session>();
    for (const session of sessions.slice(0, -1).sort((a, b) => worth(a) - worth(b))) {
      if (excess <= 0) break;
      dropped.add(session);
      excess -= JSON.stringify(session).length;
    }
    this.#records = sessions.filter((session) => !dropped.has(session));
    return JSON.stringify({ sessions: this.#records });
  }
}
