// What the owner does with one thread's issue, open or closed. None of it writes to a forge.
import { Failure } from "../../base/failure.ts";
import { checkRevision } from "../../hub/thread_changes.ts";
import { threadById } from "../../hub/threads.ts";
import { ForgeError } from "../api/forge_error.ts";
import type { Issue } from "../api/shapes.ts";
import { compare, type FieldComparison, type Resolution } from "../merge.ts";
import type { Verdict } from "../report.ts";
import { type Doubt, heldById, saveHeld } from "../store/held.ts";
import { repositoryNamed } from "../store/repositories.ts";
import { type Source, sourceByKey } from "../store/sources.ts";
import { importIssue, mergeLatest, refreshThread } from "./apply.ts";
import type { InboxCall } from "./context.ts";
import { bodyHash, readIssue } from "./reading.ts";
import { whySkipped } from "./selection.ts";
import { fetchSource, linkedSource, withSourceClient } from "./source_issue.ts";
import { heldIdOf, isKnownVersion, standingDoubt, takeIn } from "./take_in.ts";
import { Trust } from "./trust.ts";

/** What a refresh would do. */
export interface RefreshPreview {
  thread_id: string;
  /** The thread's revision and the issue's version that were compared. A resolution passes both back. */
  revision: number;
  version: string;
  url: string;
  fields: FieldComparison[];
  /** Whether the issue is open, if the forge could be asked. */
  open?: boolean;
  /** Set when someone outside the allowlist may have written this version. `body` is then its whole text. */
  untrusted?: Doubt & { body: string };
  /** Set when the forge could not be asked, so that the forge's values are those of the last import. */
  forge_error?: string;
}

async function fetchJudged(call: InboxCall, source: Source): Promise<{ issue: Issue; doubt?: Doubt }> {
  return await withSourceClient(call, source, async (client) => {
    const issue = await fetchSource(client, source);
    if (isKnownVersion(source, issue)) return { issue };
    const trust = new Trust(call, client);
    const skip = whySkipped(issue, { link: "linked", authorAllowed: trust.lists(issue.author) });
    if (skip) throw new ForgeError(`Cannot refresh from ${source.url}. ${skip.message}`);
    return { issue, doubt: standingDoubt(call.store, source.key) ?? await trust.doubt(issue, false) };
  });
}

/** Fetches a thread's issue, and compares the previous, Hub and forge values. It changes nothing. */
export async function previewRefresh(call: InboxCall, threadId: string): Promise<RefreshPreview> {
  let fetched: { issue?: Issue; doubt?: Doubt; forge_error?: string };
  try {
    fetched = await fetchJudged(call, linkedSource(call, threadId));
  } catch (error) {
    if (!(error instanceof ForgeError)) throw error;
    fetched = { forge_error: error.message };
  }
  const { issue, doubt, forge_error } = fetched;
  const source = linkedSource(call, threadId);
  const thread = threadById(call.store, source.thread_id);
  const edit = issue && !isKnownVersion(source, issue) ? issue : undefined;
  return {
    thread_id: thread.id,
    revision: thread.revision,
    version: edit ? bodyHash(edit) : source.body_hash,
    url: source.url,
    fields: compare(source.base, thread, edit ? readIssue(edit, source.latest).fields : source.latest),
    open: issue?.open,
    untrusted: edit && doubt && { ...doubt, body: edit.body },
    forge_error,
  };
}

/** Refreshes one thread as a poll would: an untrusted edit is held, and a conflict stays one. */
export function refreshNow(call: InboxCall, threadId: string): Promise<Verdict> {
  const source = linkedSource(call, threadId);
  return withSourceClient(call, source, async (client) => {
    const [row] = await Array.fromAsync(takeIn(call, client, [await fetchSource(client, source)]));
    return row ?? { outcome: "skipped", reason: "forgotten" };
  });
}

/** What the owner chose after a preview. Without a version, it is the one last imported. */
interface Decision {
  thread_id: string;
  version?: string;
  expected_revision?: number;
}

/** Settles a refresh. Passing a preview's version vouches for it, unless the choice is to keep the Hub's. */
export async function resolveRefresh(call: InboxCall, decision: Decision, resolution: Resolution): Promise<Verdict> {
  const seen = linkedSource(call, decision.thread_id);
  const { version = seen.body_hash } = decision;
  const edit = version === seen.body_hash ? undefined : await fetchJudged(call, seen);
  return call.store.transaction(() => {
    const source = linkedSource(call, decision.thread_id);
    checkRevision(threadById(call.store, source.thread_id), decision.expected_revision);
    if (source.body_hash !== seen.body_hash || (edit && bodyHash(edit.issue) !== version)) {
      throw new Failure("conflict", `Cannot settle ${source.url}: it was edited after the preview. Look at it again.`);
    }
    const refused = edit?.doubt && resolution.choice === "hub" ? edit.doubt : undefined;
    if (edit && refused) {
      const { key, thread_id, repository } = source;
      const id = heldIdOf(key, edit.issue);
      saveHeld(call.store, {
        key,
        id,
        thread_id,
        repository,
        ...refused,
        held_at: call.now().toISOString(),
        issue: null,
      });
    }
    const verdict = edit && !refused
      ? refreshThread(call, source, edit.issue, resolution)
      : mergeLatest(call, source, resolution);
    if (!verdict.conflicts) return verdict;
    throw new Failure(
      "invalid",
      `Cannot settle ${source.url} by hand: give a value for ${verdict.conflicts.join(", ")}.`,
    );
  });
}

/** Lets a held issue, exactly as the owner saw it, reach its thread. */
export function acceptHeld(call: InboxCall, id: string): Verdict {
  return call.store.transaction(() => {
    const { key, repository, issue } = heldById(call.store, id);
    const source = sourceByKey(call.store, key);
    return source ? refreshThread(call, source, issue) : importIssue(call, repositoryNamed(call, repository), issue);
  });
}
