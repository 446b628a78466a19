import type { ForgeClient } from "../api/client.ts";
import { ForgeError } from "../api/forge_error.ts";
import { SYNCED_LABEL } from "../marks.ts";
import { type Source, updateSource } from "../store/sources.ts";
import type { InboxCall } from "./context.ts";
import { fetchSource } from "./source_issue.ts";
import { isKnownVersion, takeIn } from "./take_in.ts";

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
