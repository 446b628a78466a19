import type { ForgeClient } from "../api/client.ts";
import { ForgeError } from "../api/forge_error.ts";
import type { Issue } from "../api/shapes.ts";
import { SYNCED_LABEL } from "../marks.ts";
import { type Source, updateSource } from "../store/sources.ts";
import type { InboxCall } from "./context.ts";
import { keyOf } from "./reading.ts";
import { isKnownVersion, takeIn } from "./take_in.ts";

/** Fetches a thread's issue. Its number alone proves nothing: a repository's old name can be used again. */
export async function fetchSource(client: ForgeClient, source: Source): Promise<Issue> {
  const issue = await client.issue(source.number);
  if (keyOf(source.repository, issue) === source.key && !issue.isPullRequest) return issue;
  const cause = "the issue was moved, or another now has its address";
  throw new ForgeError(`Cannot read issue ${source.number} of ${client.repository.repo}: ${cause}.`, { status: 410 });
}

/** Closes and labels an imported issue. Each step is recorded, so that one reopened later is not closed again. */
export async function closeSource(call: InboxCall, client: ForgeClient, source: Source): Promise<void> {
  await fetchSource(client, source);
  if (source.pending === "close") {
    const closed = await client.updateIssue(source.number, { state: "closed" });
    if (closed.open) {
      const message = `Cannot close issue ${source.number} of ${client.repository.repo}: the forge left it open.`;
      throw new ForgeError(message, { status: 200 });
    }
    updateSource(call.store, source, { pending: "label" });
    // No poll sees a closed issue, so an edit made since the import would be missed.
    if (!isKnownVersion(source, closed)) await Array.fromAsync(takeIn(call, client, [closed]));
  }
  await client.addLabel(source.number, SYNCED_LABEL);
  updateSource(call.store, source, { pending: null });
}
