import type { Verdict } from "../../forge/report.ts";

/** The lines that are given, one under another. */
export function lines(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** What became of one issue, and what to do if it needs review. */
export function describeVerdict({ outcome, thread_id, message }: Verdict): string {
  if (outcome === "needs_review") return lines(message, "See `adhd-hub inbox review`.");
  return outcome === "skipped" ? `Skipped. ${message}` : lines(`Thread ${thread_id}: ${outcome}.`, message);
}
