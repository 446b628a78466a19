import type { Env } from "../base/folders.ts";
import type { Secrets } from "../base/secrets.ts";
import type { Store } from "./store.ts";

/** A running Hub: all that its operations may touch. */
export interface Hub {
  store: Store;
  secrets: Secrets;
  env: Env;
  /** Undefined for a Hub in memory. */
  dataDir?: string;
  now(): Date;
}

/** Agents do thread work only; the owner may do anything. */
export type Role = "agent" | "owner";

/** What `mcp-stdio` and the CLI say about themselves with each call. */
export interface Caller {
  machine?: string;
  /** The top of the git work tree, or else the folder. */
  worktree?: string;
  branch?: string;
  /** The folder that all clones and worktrees of the repository lead back to. */
  workspace_path?: string;
  repo_url?: string;
  in_repository?: boolean;
  /** The folder is only where a person happens to stand: if it has no project, none is made for it. */
  passing_through?: boolean;
  /** The agent, such as `claude-code`. */
  source_tool?: string;
  /** Makes a write count once, however often it is sent. */
  request_id?: string;
  /** The id that a thread gets if this call creates one. */
  new_thread_id?: string;
  /** How long a write waited in the outbox. An age, since the two machines' clocks may differ. */
  queued_ms?: number;
  /** When it was made by the caller's clock, in milliseconds. */
  queued_at?: number;
}

/** One call to a Hub. */
export interface Call extends Hub {
  role: Role;
  caller: Caller;
}

/** A call made by the Hub itself, such as a scheduled job. */
export function ownCall(hub: Hub): Call {
  return { ...hub, role: "owner", caller: {} };
}

/** A queued write's age is known only to within how long its request took. */
export const TRANSIT_MS = 5_000;

/** When the caller made this call: earlier than now, if it waited in the outbox. */
export function madeAt(call: Call): string {
  const now = call.now().getTime();
  const { queued_ms = 0, queued_at = -Infinity } = call.caller;
  // Where the clocks agree the caller's is exact, which keeps writes made moments apart in order.
  const agree = Math.abs(now - queued_ms - queued_at) < TRANSIT_MS;
  return new Date(agree ? Math.min(queued_at, now) : now - queued_ms).toISOString();
}

/** Where a write came from. */
export interface Place {
  machine: string;
  worktree: string;
  branch: string;
}

/** The caller's place, with empty text for what is not known. */
export function placeOf({ machine = "", worktree = "", branch = "" }: Caller): Place {
  return { machine, worktree, branch };
}
