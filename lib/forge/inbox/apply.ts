// Writes a trusted issue to its thread. Call all of it inside a transaction.
import { remoteIdentity } from "../../base/remote_identity.ts";
import type { Call } from "../../hub/context.ts";
import { ensureProject } from "../../hub/project_identity.ts";
import { projectByKey, slugify } from "../../hub/projects.ts";
import { changeThread, createThread } from "../../hub/thread_changes.ts";
import { threadById } from "../../hub/threads.ts";
import type { Issue } from "../api/shapes.ts";
import { repairBody } from "../body/visible_text.ts";
import { FIELD_NAMES, sameValue } from "../fields.ts";
import { labelValue } from "../marks.ts";
import { compare, merge, type Resolution } from "../merge.ts";
import type { Verdict } from "../report.ts";
import { type ForgeRepository, repositoryUrl } from "../repository.ts";
import { releaseHeld } from "../store/held.ts";
import { inboxSettings } from "../store/settings.ts";
import { insertSource, type Source, updateSource } from "../store/sources.ts";
import { bodyHash, keyOf, readingHash, readIssue } from "./reading.ts";

function projectOf(call: Call, repository: string, issue: Issue): string {
  const project_slug = slugify(labelValue(issue.labels, "project") ?? "");
  if (project_slug) return ensureProject(call, { project_slug }).slug;
  // People clone from the forge's public address, and the Hub may dial another.
  const known = projectByKey(call.store, "remote", remoteIdentity(repository) ?? "");
  return (known ?? ensureProject(call, { repo_url: issue.url.replace(/\/issues\/\d+$/, "") })).slug;
}

function versionOf(call: Call, issue: Issue) {
  return {
    body_hash: bodyHash(issue),
    reading_hash: readingHash(issue),
    edited_at: new Date(issue.updatedAt).toISOString(),
    imported_at: call.now().toISOString(),
  };
}

/** Makes the thread for an issue. */
export function importIssue(call: Call, from: ForgeRepository, issue: Issue): Verdict {
  const repository = repositoryUrl(from);
  const { fields, message } = readIssue(issue);
  const { id: thread_id } = createThread(call, {
    ...fields,
    project_slug: projectOf(call, repository, issue),
    source_tool: slugify(labelValue(issue.labels, "source") ?? ""),
    links: [issue.url],
  }, { notes: { source: repairBody(issue.body) } });
  const key = keyOf(repository, issue);
  insertSource(call.store, {
    thread_id,
    key,
    provider: from.provider,
    repository,
    number: issue.number,
    url: issue.url,
    author: issue.author?.login ?? "",
    ...versionOf(call, issue),
    pending: inboxSettings(call).close_imported ? "close" : null,
    base: fields,
    latest: fields,
  });
  releaseHeld(call.store, key);
  return { outcome: "imported", thread_id, message };
}

/** Merges the issue's last trusted values into its thread. It writes only if something changes. */
export function mergeLatest(call: Call, source: Source, resolution?: Resolution, sourceNote?: string): Verdict {
  const thread = threadById(call.store, source.thread_id);
  const { changes, base, conflicts } = merge(compare(source.base, thread, source.latest), resolution);
  const changed = Object.keys(changes).length > 0;
  const source_state = conflicts.length ? "conflict" : "";
  changeThread(call, thread, { ...changes, source_state }, {
    action: "refresh",
    quiet: !changed,
    notes: { source: sourceNote },
  });
  if (!sameValue(base, source.base)) updateSource(call.store, source, { base });
  if (!conflicts.length) return { outcome: changed ? "refreshed" : "unchanged", thread_id: thread.id };
  const message = `Both the Hub and the forge changed ${conflicts.map((field) => FIELD_NAMES[field]).join(", ")}.`;
  return { outcome: "needs_review", reason: "conflict", message, thread_id: thread.id, conflicts };
}

/** Brings an edit of an issue to its thread. */
export function refreshThread(call: Call, source: Source, issue: Issue, resolution?: Resolution): Verdict {
  const { fields: latest, message } = readIssue(issue, source.latest);
  updateSource(call.store, source, { ...versionOf(call, issue), latest });
  const body = repairBody(issue.body);
  const noted =
    "SELECT content FROM notes WHERE thread_id = ? AND kind = 'source' ORDER BY created_at DESC, rowid DESC";
  const newBody = call.store.value(`${noted} LIMIT 1`, source.thread_id) === body ? undefined : body;
  releaseHeld(call.store, source.key);
  const verdict = mergeLatest(call, { ...source, latest }, resolution, newBody);
  return verdict.conflicts ? verdict : { ...verdict, outcome: "refreshed", message };
}
