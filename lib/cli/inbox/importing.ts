import { age } from "../../base/time.ts";
import type { ImportReport, IssueRow } from "../../forge/report.ts";
import type { Command } from "../frame/command.ts";
import { lines } from "../shared/layout.ts";
import { reachInbox } from "./reach_inbox.ts";
import { withoutText } from "./untrusted.ts";

const MOST_LINES = 20;
const TRUNCATED = "A repository has more open issues than the 1,000 newest, which are all that is scanned.";

function describeCounts({ imported, refreshed, unchanged, needs_review, skipped }: ImportReport["counts"]): string {
  return `${imported} imported, ${refreshed} refreshed, ${unchanged} unchanged, ${needs_review} to review, ${skipped} skipped`;
}

function describeRows(rows: IssueRow[]): string[] {
  const shown = rows.slice(-MOST_LINES).map(({ repo, number, outcome, reason, author, thread_id, message }) => {
    const remedy = reason === "author_not_allowed" && author && `To add them: adhd-hub inbox allow '${author}'`;
    const what = `${outcome.replace("_", " ")}${thread_id ? ` (thread ${thread_id})` : ""}`;
    return [`  ${repo}#${number} ${what}.`, message, remedy].filter(Boolean).join(" ");
  });
  return rows.length > MOST_LINES ? [...shown, `  and ${rows.length - MOST_LINES} more, which --json lists`] : shown;
}

/** `adhd-hub inbox import` */
export const importNow: Command = {
  about: "Import now",
  async run() {
    using hub = await reachInbox();
    const json = await hub.invoke("import_inbox", {});
    const text = lines(
      `${describeCounts(json.counts)}.`,
      ...describeRows(json.issues.filter(({ outcome }) => outcome !== "unchanged")),
      json.counts.needs_review > 0 && "See what waits with `adhd-hub inbox review`.",
      json.truncated && TRUNCATED,
      json.notice,
      ...json.errors.map(({ message }) => message),
    );
    return { text, json, failed: json.errors.length > 0 || Boolean(json.notice) };
  },
};

/** `adhd-hub inbox status` */
export const status: Command = {
  about: "Show the last import, and what waits for you",
  async run() {
    using hub = await reachInbox();
    const json = await hub.invoke("inbox_status", {});
    const { last_run: last, held_total, conflicts } = json;
    const text = lines(
      json.notice,
      last ? `Last import ${age(last.at, new Date())}: ${describeCounts(last.counts)}.` : "No import has run yet.",
      ...describeRows(json.skipped),
      last?.truncated && TRUNCATED,
      ...json.errors.map(({ message }) => message),
      json.overdue && "An import is overdue. Run `adhd-hub inbox import`.",
      held_total + conflicts.length > 0 &&
        `${held_total} held, ${conflicts.length} in Source conflict. See \`adhd-hub inbox review\`.`,
    );
    return { text, json: { ...json, held: json.held.map(withoutText) } };
  },
};
