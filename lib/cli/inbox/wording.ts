import type { Verdict } from "../../forge/report.ts";
import { lines } from "../shared/layout.ts";

/** What became of one issue, and what to do if it needs review. */
export function describeVerdict({ outcome, thread_id, message }: Verdict): string {
  if (outcome === "needs_review") return lines(message, "See `adhd-hub inbox review`.");
  return outcome === "skipped" ? `Skipped. ${message}` : lines(`Thread ${thread_id}: ${outcome}.`, message);
}
