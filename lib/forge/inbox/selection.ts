import type { Issue } from "../api/shapes.ts";
import { MOST_BODY_CHARACTERS } from "../fields.ts";
import { hasLabel, hasPrefix, HUB_LABEL, SYNCED_LABEL } from "../marks.ts";
import type { SkipReason, Verdict } from "../report.ts";

/** What the Hub knows of an issue before reading it. */
export interface Standing {
  /** `forgotten` when it was imported and its thread was erased. */
  link: "none" | "linked" | "forgotten";
  authorAllowed: boolean;
}

/** Whether an issue is addressed to the Hub at all. */
export function isForTheHub({ title, labels }: Issue, { link }: Pick<Standing, "link">): boolean {
  return link === "linked" || hasPrefix(title) || hasLabel(labels, HUB_LABEL);
}

function skipped(reason: SkipReason, message: string): Verdict {
  return { outcome: "skipped", reason, message };
}

/** Why an issue that is addressed to the Hub must be passed over, if it must. */
export function whySkipped(issue: Issue, { link, authorAllowed }: Standing): Verdict | undefined {
  if (issue.isPullRequest) return skipped("pull_request", "Pull requests are never imported.");
  if (!authorAllowed) return skipped("author_not_allowed", "Its author is not among the Inbox authors.");
  if (link === "forgotten") return skipped("forgotten", "Its thread was forgotten.");
  if (link === "none" && hasLabel(issue.labels, SYNCED_LABEL)) {
    return skipped("already_synced", `Another Hub imported it. Remove its label ${SYNCED_LABEL} to import it here.`);
  }
  if (issue.body.length > MOST_BODY_CHARACTERS) {
    return skipped("too_large", `Its body has ${issue.body.length} characters; the limit is ${MOST_BODY_CHARACTERS}.`);
  }
}
