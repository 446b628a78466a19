import { Failure } from "../../base/failure.ts";
import type { Store } from "../../hub/store.ts";
import type { ForgeClient, PageCache } from "../api/client.ts";
import { whyIdle } from "../overdue.ts";
import { countOutcomes, type ImportReport, type InboxError, type IssueRow, NO_AUTHORS } from "../report.ts";
import { repositoryUrl } from "../repository.ts";
import { configuredRepositories } from "../store/repositories.ts";
import { inboxSettings } from "../store/settings.ts";
import { readState, writeState } from "../store/state.ts";
import { type InboxCall, withClient } from "./context.ts";
import { nextPoll } from "./cron.ts";
import { takeIn } from "./take_in.ts";

const MOST_SKIPPED_KEPT = 200;

// In memory only: pages hold strangers' text, and that of forgotten threads.
const pageCaches = new WeakMap<Store, Map<string, PageCache>>();

function pageCacheOf(store: Store, url: string): PageCache {
  return pageCaches.getOrInsert(store, new Map()).getOrInsert(url, new Map());
}

/** Notes that a repository exists by now. Forges count whole seconds. */
export function noteSeen(call: InboxCall, url: string): void {
  if (readState(call.store, `first_seen ${url}`)) return;
  writeState(call.store, `first_seen ${url}`, Math.floor(call.now().getTime() / 1000) * 1000);
}

/** Reads every repository's open issues into threads, and keeps the result for `inbox_status`. Writes to no forge. */
export async function poll(call: InboxCall): Promise<{ report: ImportReport; allFailed: boolean }> {
  const idle = whyIdle(call);
  const repositories = idle ? [] : configuredRepositories(call);
  const next = nextPoll(call, call.now().getTime());
  const issues: IssueRow[] = [];
  const errors: InboxError[] = [];
  let truncated = false;
  let listed = 0;

  async function read(client: ForgeClient): Promise<void> {
    const url = repositoryUrl(client.repository);
    const listing = await client.openIssues(pageCacheOf(call.store, url));
    listed++;
    truncated ||= listing.truncated;
    noteSeen(call, url);
    // Oldest first, so that the newest issue makes the newest thread.
    for await (const row of takeIn(call, client, listing.items.toReversed())) issues.push(row);
  }

  for (const repository of repositories) {
    await withClient(call, repository, read).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      errors.push({ repo: repository.repo, message: error.message });
    });
  }
  const counts = countOutcomes(issues);
  if (!idle && !call.signal?.aborted) {
    const skipped = issues.filter(({ outcome }) => outcome === "skipped").slice(-MOST_SKIPPED_KEPT);
    const times = { at: call.now().toISOString(), next_at: next === Infinity ? null : new Date(next).toISOString() };
    writeState(call.store, "last_run", { ...times, counts, errors, truncated, skipped });
  }
  const notice = idle ?? (inboxSettings(call).inbox_authors.length ? undefined : NO_AUTHORS);
  return { report: { counts, issues, errors, truncated, notice }, allFailed: errors.length > 0 && listed === 0 };
}
