import { sleep } from "../../base/sleep.ts";
import type { Store } from "../../hub/store.ts";
import type { ForgeClient } from "../api/client.ts";
import type { Issue } from "../api/shapes.ts";
import { sameValue } from "../fields.ts";
import type { IssueRow, Verdict } from "../report.ts";
import { type ForgeRepository, repositoryUrl } from "../repository.ts";
import { type Doubt, heldByKey, releaseHeld, saveHeld } from "../store/held.ts";
import { type Source, sourceByKey, updateSource, wasImported } from "../store/sources.ts";
import { importIssue, mergeLatest, refreshThread } from "./apply.ts";
import type { InboxCall } from "./context.ts";
import { bodyHash, hashOf, keyOf, readingHash } from "./reading.ts";
import { isForTheHub, type Standing, whySkipped } from "./selection.ts";
import { Trust } from "./trust.ts";

/** Issues saved in one transaction: few enough that a checkpoint hardly waits for the lock. */
const BATCH = 20;
const LONGEST_TURN_MS = 4;
const AFTER_REJECTION: Doubt = {
  reason: "edited_after_rejection",
  message: "It was held before and not accepted, and this version may still hold that text.",
};

/** Whether an issue holds nothing that its thread has not seen. A slow run may bring an older version. */
export function isKnownVersion(source: Source, issue: Issue): boolean {
  return source.body_hash === bodyHash(issue) || issue.updatedAt < Date.parse(source.edited_at) ||
    source.reading_hash === readingHash(issue);
}

/** The id that this version of an issue has while it is held. */
export function heldIdOf(key: string, issue: Issue): string {
  return hashOf(key, bodyHash(issue));
}

/** Why an issue is still held from an earlier run, if it is. */
export function standingDoubt(store: Store, key: string): Doubt | undefined {
  const held = heldByKey(store, key);
  return held && (held.issue ? { reason: held.reason, message: held.message } : AFTER_REJECTION);
}

function hold(call: InboxCall, repository: string, issue: Issue, doubt: Doubt, source: Source | undefined): Verdict {
  const key = keyOf(repository, issue);
  const id = heldIdOf(key, issue);
  const held = heldByKey(call.store, key);
  const thread_id = source?.thread_id;
  if (held?.id === id && !held.issue) {
    return { outcome: "skipped", reason: "rejected", message: "It was rejected.", thread_id };
  }
  if (held?.id !== id) {
    const held_at = call.now().toISOString();
    saveHeld(call.store, { key, id, thread_id: thread_id ?? null, repository, ...doubt, held_at, issue });
  }
  return { outcome: "needs_review", ...doubt, held_id: id, thread_id };
}

function keepInStep(call: InboxCall, repository: string, source: Source, issue: Issue): Verdict {
  if (source.repository !== repository || source.url !== issue.url) {
    updateSource(call.store, source, { repository, url: issue.url });
  }
  // An edit that was taken back leaves nothing to review.
  const heldAt = heldByKey(call.store, source.key)?.issue?.updatedAt;
  if (heldAt !== undefined && heldAt <= issue.updatedAt) releaseHeld(call.store, source.key);
  const settled = sameValue(source.base, source.latest);
  return settled ? { outcome: "unchanged", thread_id: source.thread_id } : mergeLatest(call, source);
}

/**
 * Looks at an issue, asking the forge what trust needs, and gives the step that saves it. That step reads the store
 * again, under the lock, since another run may have got there first.
 */
async function prepare(
  call: InboxCall,
  from: ForgeRepository,
  trust: Trust,
  issue: Issue,
): Promise<(() => Verdict) | undefined> {
  const repository = repositoryUrl(from);
  const key = keyOf(repository, issue);
  const look = () => {
    const source = sourceByKey(call.store, key);
    const link = source ? "linked" : wasImported(call.store, key) ? "forgotten" : "none";
    const standing: Standing = { link, authorAllowed: trust.lists(issue.author) };
    return { source, standing, skip: whySkipped(issue, standing) };
  };
  const before = call.store.snapshot(look);
  if (!isForTheHub(issue, before.standing)) return undefined;
  if (before.skip) return () => before.skip!;
  const known = before.source && isKnownVersion(before.source, issue);
  const doubt = known ? undefined : standingDoubt(call.store, key) ?? await trust.doubt(issue, !before.source);
  return () => {
    const { source, skip } = look();
    if (skip) return skip;
    const overtaken = source?.body_hash !== before.source?.body_hash;
    if (source && overtaken) return { outcome: "unchanged", thread_id: source.thread_id };
    if (source && known) return keepInStep(call, repository, source, issue);
    const unsettled = standingDoubt(call.store, key) ?? doubt;
    if (unsettled) return hold(call, repository, issue, unsettled, source);
    return source ? refreshThread(call, source, issue) : importIssue(call, from, issue);
  };
}

/** Imports, refreshes, holds or skips each issue that is addressed to the Hub, and yields each row once it is saved. */
export async function* takeIn(
  call: InboxCall,
  client: ForgeClient,
  issues: readonly Issue[],
): AsyncGenerator<IssueRow> {
  const trust = new Trust(call, client);
  const { repository } = client;
  let restedAt = performance.now();
  for (let start = 0; start < issues.length && !call.signal?.aborted; start += BATCH) {
    const steps: (() => IssueRow)[] = [];
    for (const issue of issues.slice(start, start + BATCH)) {
      const save = await prepare(call, repository, trust, issue);
      const row = { repo: repository.repo, number: issue.number, url: issue.url, author: issue.author?.login ?? null };
      if (save) steps.push(() => ({ ...row, ...save() }));
    }
    if (steps.length) yield* call.store.transaction(() => steps.map((step) => step()));
    if (performance.now() - restedAt < LONGEST_TURN_MS) continue;
    // Only a timer lets a waiting checkpoint go first: microtasks and setImmediate run ahead of the network.
    await sleep(0);
    restedAt = performance.now();
  }
}
