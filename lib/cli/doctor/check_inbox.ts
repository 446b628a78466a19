import { asFailure } from "../../base/failure.ts";
import { counted } from "../../base/text.ts";
import { about, type Finding, type Verdict } from "../../project/doctor/finding.ts";
import { reachHub } from "../shared/hub.ts";

async function verdicts(): Promise<Verdict[]> {
  using hub = await reachHub(async () => (await import("../../forge/operations.ts")).forgeOperations);
  const { notice, overdue, last_run, errors, skipped_authors, held_total, conflicts } = await hub.invoke(
    "inbox_status",
    {},
  );
  if (notice) return [{ status: "info", detail: notice }];
  const waiting = held_total + conflicts.length;
  const last = last_run ? `The last import ran at ${last_run.at}.` : "No import has run yet.";
  const found: Verdict[] = [
    overdue
      ? { status: "warn", detail: `An import is overdue. ${last}`, fix: "Run `adhd-hub inbox import`." }
      : { status: "ok", detail: last },
    ...errors.map(({ repo, message }): Verdict => ({
      status: "fail",
      detail: `${repo}: ${message}`,
      fix: "Once that is put right, run `adhd-hub inbox import`.",
    })),
    ...skipped_authors.map(({ login, allow, issues }): Verdict => ({
      status: "info",
      detail: `Skipped ${counted(issues, "issue")} by ${login}, who is not on the allowlist.`,
      fix: `If you trust them, run \`adhd-hub inbox allow '${allow}'\`.`,
    })),
  ];
  const detail = `Waiting for your review: ${counted(waiting, "issue")}.`;
  return waiting ? [...found, { status: "warn", detail, fix: "Run `adhd-hub inbox review`." }] : found;
}

/** Reports the forge inbox's last import, and what waits for its owner. */
export async function checkInbox(): Promise<Finding[]> {
  const found = await verdicts().catch((error): Verdict[] => {
    const { code, message } = asFailure(error);
    if (code !== "forbidden") return [{ status: "fail", detail: message }];
    return [{
      status: "info",
      detail: "Only the owner's token can see it: run `adhd-hub doctor` on the Hub's machine.",
    }];
  });
  return about("Inbox", found);
}
