import { asFailure, type FailureCode } from "../../base/failure.ts";
import { dataDir, type Env } from "../../base/folders.ts";
import type { Finding } from "../../project/doctor/finding.ts";
import { reachThreads } from "../shared/hub.ts";
import { waitingText } from "../shared/waiting_text.ts";
import { checkInbox } from "./check_inbox.ts";

const FIXES: Partial<Record<FailureCode, string>> = {
  hub_unavailable: "Start the Hub, or correct its address with `adhd-hub connect URL`. ADHD_HUB_URL wins over that.",
  unauthorized: "Make a token on the Hub's machine with `adhd-hub token create NAME`. " +
    "If ADHD_HUB_AUTH_TOKEN is set, it wins over the one that `connect` saves.",
};

/** Calls the Hub as an agent would, which also delivers what it can of the outbox. Then reports outbox and inbox. */
export async function checkHub(env: Env, now: Date): Promise<Finding[]> {
  const findings: Finding[] = [];
  let url;
  try {
    using hub = await reachThreads();
    url = hub.url;
    const { role } = await hub.invoke("who_am_i", {});
    // It needs the time zone and the other settings, and so shows a bad one.
    await hub.invoke("get_overview", {});
    const detail = hub.localHub
      ? `The local database in ${hub.dataDir} opens.`
      : `${url} answers, and accepts the ${role} token.`;
    findings.push({ subject: "Hub", status: "ok", detail }, ...await checkInbox());
  } catch (error) {
    const { code, message } = asFailure(error);
    // The message ends by sending its reader to this command.
    const detail = message.replace(/; `adhd-hub doctor` tests it/, "");
    findings.push({ subject: "Hub", status: "fail", detail, fix: FIXES[code] });
  }
  const { text } = waitingText(dataDir(env), url, now);
  return text ? [...findings, { subject: "Outbox", status: "warn", detail: text }] : findings;
}
