import type { GuardConfig } from "./config.ts";
import type { Session } from "./session.ts";
import type { State } from "./state.ts";

/** What every step of the state machine works on. */
export interface Context {
  state: State;
  session: Session;
  /** The subagent that acts, or `""` for the session's own agent. */
  actor: string;
  /** The worktree that it acts in, as the state file names it. */
  worktree: string;
  config: GuardConfig;
  now: number;
}
