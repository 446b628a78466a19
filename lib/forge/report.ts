import type { SourceField } from "./fields.ts";

/** The notice for an inbox with nothing to read. */
export const NO_REPOSITORY = "The inbox has no repository. Add one with `adhd-hub inbox add URL`.";
/** The notice for an empty allowlist. */
export const NO_AUTHORS = "Inbox authors is empty, so nothing is imported. Add one with `adhd-hub inbox allow LOGIN`.";

/** Why an issue was passed over. */
export type SkipReason =
  | "pull_request"
  | "author_not_allowed"
  | "already_synced"
  | "forgotten"
  | "rejected"
  | "too_large";

/** Why an issue, or an edit of one, waits for the owner. */
export type HoldReason =
  | "untrusted_edit"
  | "could_not_tell"
  | "older_than_repository"
  | "account_changed"
  | "edited_after_rejection";

/** What became of one issue. */
export interface Verdict {
  outcome: "imported" | "refreshed" | "unchanged" | "needs_review" | "skipped";
  reason?: SkipReason | HoldReason | "conflict";
  /** The reason in words, with what to do about it. */
  message?: string;
  thread_id?: string;
  held_id?: string;
  conflicts?: SourceField[];
}

/** One issue in the report of an import. */
export interface IssueRow extends Verdict {
  repo: string;
  number: number;
  url: string;
  /** Null for a deleted account. */
  author: string | null;
}

/** Something that failed for one repository. */
export interface InboxError {
  repo: string;
  message: string;
}

/** What an import did. */
export interface ImportReport {
  counts: Record<Verdict["outcome"], number>;
  issues: IssueRow[];
  errors: InboxError[];
  /** Whether a repository has more open issues than are scanned. */
  truncated: boolean;
  /** Set when the settings keep anything from being imported. */
  notice?: string;
}

/** What is kept of the last import. */
export interface LastRun extends Pick<ImportReport, "counts" | "errors" | "truncated"> {
  at: string;
  /** When the schedule wants the next one. */
  next_at: string | null;
  skipped: IssueRow[];
}

/** The number of rows with each outcome. */
export function countOutcomes(rows: readonly Verdict[]): ImportReport["counts"] {
  const counts = { imported: 0, refreshed: 0, unchanged: 0, needs_review: 0, skipped: 0 };
  for (const { outcome } of rows) counts[outcome]++;
  return counts;
}
