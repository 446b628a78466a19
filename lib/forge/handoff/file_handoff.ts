import type { ForgeClient } from "../api/client.ts";
import { ForgeError } from "../api/forge_error.ts";
import type { Issue } from "../api/shapes.ts";
import type { SourceFields } from "../fields.ts";
import { composeHandoff, type HandoffText } from "./compose.ts";
import { valuesOf } from "./earlier_issue.ts";

async function open(client: ForgeClient, { title, body }: HandoffText, labels: string[]): Promise<Issue> {
  try {
    return await client.createIssue(title, body, labels);
  } catch (error) {
    // After any other failure the issue may exist, and a second try would make two.
    const refused = error instanceof ForgeError && error.isRefusal && [403, 404, 422].includes(error.status ?? 0);
    if (!refused) throw error;
    return await client.createIssue(title, body, []);
  }
}

/**
 * Opens a handoff issue, without labels if the token may not set them, or updates the `earlier` one. That keeps the
 * values that are not given, and is reopened, since the Hub polls only open issues.
 */
export function fileHandoff(
  client: ForgeClient,
  values: Partial<SourceFields>,
  labels: string[],
  earlier: Issue | undefined,
): Promise<Issue> {
  if (!earlier) return open(client, composeHandoff(values), labels);
  return client.updateIssue(earlier.number, { ...composeHandoff({ ...valuesOf(earlier), ...values }), state: "open" });
}
