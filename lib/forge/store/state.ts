import type { Store } from "../../hub/store.ts";
import type { InboxError, LastRun } from "../report.ts";

/** What the inbox remembers between runs. Times are in milliseconds, and a suffix is a repository's URL. */
interface State {
  last_run: LastRun;
  /** What went wrong when issues were last closed, labelled or commented on. */
  write_errors: InboxError[];
  /** When a process last took on the scheduled poll. */
  poll_claimed_at: number;
  /** Which run may write to the forges. */
  write_lease: { holder: string; until: number };
  [limited: `limited_until ${string}`]: number;
  [seen: `first_seen ${string}`]: number;
}

/** Something that the inbox remembered. */
export function readState<Name extends keyof State>(store: Store, name: Name): State[Name] | undefined {
  const json = store.value<string>("SELECT value FROM forge_state WHERE name = ?", name);
  return json === undefined ? undefined : JSON.parse(json);
}

/** Remembers something. Undefined forgets it. */
export function writeState<Name extends keyof State>(store: Store, name: Name, value: State[Name] | undefined): void {
  if (value === undefined) store.run("DELETE FROM forge_state WHERE name = ?", name);
  else store.run("INSERT OR REPLACE INTO forge_state VALUES (?, ?)", name, JSON.stringify(value));
}
