import { Failure } from "../../base/failure.ts";
import type { ImportReport } from "../report.ts";
import type { InboxCall } from "./context.ts";
import { poll } from "./poll.ts";
import { writeBack } from "./write_back.ts";

/** One whole run: every page is read and every thread saved before any issue is closed. */
export async function importNow(call: InboxCall): Promise<ImportReport> {
  const { report, allFailed } = await poll(call);
  if (allFailed) {
    const message = report.errors.map((error) => error.message).join("\n");
    throw new Failure("forge_unavailable", message, { details: { ...report } });
  }
  return { ...report, errors: [...report.errors, ...await writeBack(call)] };
}
