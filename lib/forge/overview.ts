// What the dashboard, the CLI and `doctor` show of the inbox. No token or secret is part of it.
import type { Hub } from "../hub/context.ts";
import { threadById } from "../hub/threads.ts";
import { importOverdue, whyIdle } from "./overdue.ts";
import type { InboxError, IssueRow, LastRun } from "./report.ts";
import { type ForgeRepository, hostOf, type Provider, repositoryUrl } from "./repository.ts";
import { isListed } from "./store/authors.ts";
import { type Doubt, type Held, selectHeld } from "./store/held.ts";
import { configuredRepositories, environmentRepository, sameRepository } from "./store/repositories.ts";
import { type InboxSettings, inboxSettings, lockedSettings, webhookSecret } from "./store/settings.ts";
import { type Source, sourceOfThread } from "./store/sources.ts";
import { readState } from "./store/state.ts";

const MOST_ROWS = 100;

/** A configured repository. */
export interface RepositoryView {
  repo: string;
  url: string;
  provider: Provider;
  has_token: boolean;
  /** Whether the environment sets it, so that it cannot be changed here. */
  from_environment: boolean;
}

/** The settings, with the variable behind each one that the environment fixes. */
export interface SettingsView extends InboxSettings {
  has_webhook_secret: boolean;
  locked: ReturnType<typeof lockedSettings>;
}

/** An issue, or an edit, that waits for the owner. Its text is not trusted: show it only to them. */
export interface HeldView extends Doubt, Pick<Held, "id" | "thread_id" | "held_at"> {
  url: string;
  author: string | null;
  title: string;
  body: string;
  labels: string[];
}

/** How the inbox is doing. */
export interface InboxStatus {
  /** Why no import can run, if that is so. */
  notice?: string;
  overdue: boolean;
  last_run: Omit<LastRun, "skipped" | "errors"> | null;
  errors: InboxError[];
  skipped: IssueRow[];
  /** `allow` is what to pass to `allow_inbox_author`. */
  skipped_authors: { login: string; allow: string; issues: number }[];
  /** The oldest 100 of `held_total`. */
  held: HeldView[];
  held_total: number;
  conflicts: { thread_id: string; title: string; url: string }[];
}

/** Where a thread came from. */
export interface SourceView {
  source:
    | Pick<Source, "provider" | "repository" | "number" | "url" | "author" | "body_hash" | "imported_at" | "base">
    | null;
  held: HeldView | null;
}

/** The configured repositories. */
export function viewRepositories(hub: Hub): RepositoryView[] {
  const fixed = environmentRepository(hub.env);
  return configuredRepositories(hub).map((repository: ForgeRepository) => ({
    repo: repository.repo,
    url: repositoryUrl(repository),
    provider: repository.provider,
    has_token: Boolean(repository.token),
    from_environment: Boolean(fixed && sameRepository(fixed, repository)),
  }));
}

/** The settings in force. */
export function viewSettings(hub: Hub): SettingsView {
  return { ...inboxSettings(hub), has_webhook_secret: Boolean(webhookSecret(hub)), locked: lockedSettings(hub.env) };
}

function viewHeld(rows: Held[]): HeldView[] {
  return rows.flatMap(({ id, thread_id, held_at, reason, message, issue }) => {
    if (!issue) return [];
    const { url, title, body, labels } = issue;
    return { id, thread_id, held_at, reason, message, url, author: issue.author?.login ?? null, title, body, labels };
  });
}

function skippedAuthors(hub: Hub, skipped: IssueRow[]): InboxStatus["skipped_authors"] {
  const { inbox_authors } = inboxSettings(hub);
  const repositories = configuredRepositories(hub);
  const authors = new Map<string, InboxStatus["skipped_authors"][number]>();
  for (const { reason, author: login, repo } of skipped) {
    const [repository, namesake] = repositories.filter((candidate) => candidate.repo === repo);
    if (reason !== "author_not_allowed" || !login || !repository) continue;
    const host = hostOf(repository);
    if (isListed(inbox_authors, host, { login, id: 0 })) continue;
    // The same login on another forge may be someone else.
    const allow = !namesake && repositories.some((other) => hostOf(other) !== host) ? `${login}@${host}` : login;
    authors.getOrInsert(allow, { login, allow, issues: 0 }).issues++;
  }
  return [...authors.values()];
}

/** The last run, and all that waits for the owner. */
export function viewStatus(hub: Hub): InboxStatus {
  const { store } = hub;
  const last = readState(store, "last_run");
  const skipped = last?.skipped ?? [];
  return {
    notice: whyIdle(hub),
    overdue: importOverdue(hub),
    last_run: last ? { at: last.at, next_at: last.next_at, counts: last.counts, truncated: last.truncated } : null,
    errors: [...last?.errors ?? [], ...readState(store, "write_errors") ?? []],
    skipped,
    skipped_authors: skippedAuthors(hub, skipped),
    held: viewHeld(selectHeld(store, "WHERE issue IS NOT NULL ORDER BY held_at, rowid LIMIT ?", MOST_ROWS)),
    held_total: store.value("SELECT count(issue) FROM forge_held") ?? 0,
    conflicts: store.all(
      `SELECT thread_id, title, url FROM forge_sources CROSS JOIN threads ON threads.id = thread_id
       WHERE base <> latest AND source_state = 'conflict' LIMIT ?`,
      MOST_ROWS,
    ),
  };
}

/** A thread's source record. */
export function viewSource({ store }: Hub, threadId: string): SourceView {
  const source = sourceOfThread(store, threadById(store, threadId).id);
  if (!source) return { source: null, held: null };
  const { provider, repository, number, url, author, body_hash, imported_at, base } = source;
  const [held = null] = viewHeld(selectHeld(store, "WHERE key = ?", source.key));
  return { source: { provider, repository, number, url, author, body_hash, imported_at, base }, held };
}
