import type { Effect } from "./hub_tools.ts";
import type { RepoFile } from "./workspace.ts";

/** What a call does to the repository. */
export interface Work {
  /** A tiny edit becomes work only once enough of them add up. */
  size: "none" | "tiny" | "work";
  /** The rule that decided, as `guard explain` and denials name it. */
  rule: string;
  files: RepoFile[];
}

/** What a `guard` command does to a session. */
export type ManualAction = Effect | "begin" | "reset" | "unavailable";

/** An attempt to create or edit an issue. */
export interface IssueWrite {
  kind: "issue";
  /** The issue being edited, or `""` for a new one. */
  number: string;
  /** Whether it sets the `[ADHD]` title or the `adhd-hub` label. */
  marked: boolean;
  /** What it would publish. */
  text: string;
}

/** What a call would prove, should its result show success. */
export type Claim =
  | { kind: "hub"; effect: Effect }
  | { kind: "manual"; action: ManualAction; session?: string }
  | IssueWrite;

/** All that can be told from a call before it runs. */
export interface Judgement {
  work: Work;
  claims: Claim[];
  /** The work comes after the claims, as in `adhd-hub save && rm a.ts`, so they do not cover it. */
  workLast?: boolean;
}

/** No work, for the reason that `rule` names. */
export function noWork(rule: string): Work {
  return { size: "none", rule, files: [] };
}

/** Several pieces of work as one, under the rule of the largest. */
export function combineWork(pieces: readonly Work[], otherwise: string): Work {
  const largest = pieces.find(({ size }) => size === "work") ?? pieces.find(({ size }) => size === "tiny") ?? pieces[0];
  return { ...(largest ?? noWork(otherwise)), files: pieces.flatMap(({ files }) => files) };
}
