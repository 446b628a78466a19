import * as z from "zod";
import { Failure, messageOf } from "../../base/failure.ts";
import type { Hub } from "../context.ts";
import { replayHistory } from "../history.ts";
import { describeIssues } from "../operation.ts";
import { findProject, freeSlug, hasRemote, projectByKey } from "../projects.ts";
import { reindexThreads } from "../search/search_index.ts";
import { checkedTimeZone } from "../settings.ts";
import type { SqlValue, Store } from "../store.ts";
import { HEADER, JSON_COLUMNS, type ProjectRecord, ROW_SCHEMAS } from "./format.ts";

/** What an import did: rows added by table, and threads that it brought up to date. */
export interface ImportReport {
  added: Record<string, number>;
  updated_threads: number;
}

type Row = Record<string, SqlValue>;

interface Progress extends Pick<ImportReport, "added"> {
  rows: number;
  started: boolean;
  ended: boolean;
  /** The file's project slugs, and what they are called here. */
  slugs: Map<string, string>;
  addedThreads: Set<string>;
  /** Threads that the Hub had, and the file had more of. */
  mergedThreads: Set<string>;
}

const LINE = z.object({
  format: z.string(),
  version: z.int(),
  table: z.string(),
  row: z.unknown(),
  end: z.literal(true),
  rows: z.int(),
}).partial();

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(describeIssues(parsed.error));
  return parsed.data;
}

/** The same repository is one project whatever each Hub called it, and two repositories stay two. */
function importProject(store: Store, { keys, ...project }: ProjectRecord, progress: Progress): boolean {
  const remotes = keys.filter(({ kind }) => kind === "remote");
  const namesake = findProject(store, project.slug);
  const same = remotes.map(({ value }) => projectByKey(store, "remote", value)).find(Boolean) ??
    (namesake && remotes.length && hasRemote(store, namesake.slug) ? undefined : namesake);
  const slug = same?.slug ?? (namesake ? freeSlug(store, [project.slug]) : project.slug);
  if (!same) store.insert("projects", { ...project, slug });
  for (const key of keys) store.insert("project_keys", { ...key, project_slug: slug }, "ON CONFLICT DO NOTHING");
  progress.slugs.set(project.slug, slug);
  return !same;
}

/** A thread that both sides have takes its place and times from the copy updated last. */
function takeIfNewer(store: Store, { revision, ...thread }: Row): boolean {
  const sql = `UPDATE threads SET ${Object.keys(thread).map((name) => `${name} = ?`)}, revision = max(revision + 1, ?)
    WHERE id = ? AND updated_at < ?`;
  return store.run(sql, ...Object.values(thread), revision, thread.id, thread.updated_at) > 0;
}

function importRow(store: Store, table: string, values: Record<string, unknown>, progress: Progress): boolean {
  if (table === "projects") return importProject(store, values as ProjectRecord, progress);
  if (table === "settings" && values.name === "time_zone") checkedTimeZone(String(values.value), "the time zone");
  const row = values as Row;
  for (const column of JSON_COLUMNS[table] ?? []) row[column] = JSON.stringify(row[column]);
  if (typeof row.project_slug === "string") row.project_slug = progress.slugs.get(row.project_slug) ?? row.project_slug;
  const added = store.insert(table, row, "ON CONFLICT DO NOTHING");
  const threadId = String(row.thread_id ?? row.id);
  if (table === "threads" && added) progress.addedThreads.add(threadId);
  const changed = table === "threads"
    ? !added && takeIfNewer(store, row)
    : added && (table === "notes" || table === "changes");
  if (changed && !progress.addedThreads.has(threadId)) progress.mergedThreads.add(threadId);
  return added;
}

function importLine(store: Store, text: string, progress: Progress): void {
  const line = checked(LINE, JSON.parse(text));
  if (progress.ended) throw new Error("there is more after the end line");
  if (!progress.started) {
    if (line.format !== HEADER.format) throw new Error("it is not the header of an adhd-hub export");
    if (line.version !== HEADER.version) throw new Error(`format version ${line.version} needs a newer adhd-hub`);
    progress.started = true;
  } else if (line.end) {
    if (line.rows !== progress.rows) {
      throw new Error(`it promises ${line.rows} rows, but the file holds ${progress.rows}`);
    }
    progress.ended = true;
  } else {
    const { table = "" } = line;
    const schema = Object.hasOwn(ROW_SCHEMAS, table) ? ROW_SCHEMAS[table] : undefined;
    if (!schema) throw new Error(`there is no table "${table}"`);
    if (importRow(store, table, checked(schema, line.row), progress)) {
      progress.added[table] = (progress.added[table] ?? 0) + 1;
    }
    progress.rows++;
  }
}

/** Adds what an export holds and the Hub lacks. It is all or nothing, and a failure names the line. */
export function importBytes({ store }: Hub, bytes: Uint8Array): ImportReport {
  const progress: Progress = {
    added: {},
    rows: 0,
    started: false,
    ended: false,
    slugs: new Map(),
    addedThreads: new Set(),
    mergedThreads: new Set(),
  };
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let number = 0;
  const refuse = (why: string, cause?: unknown) =>
    new Failure("invalid", `Cannot import, so nothing was changed. Line ${number}: ${why.replace(/\.$/, "")}.`, {
      cause,
    });
  store.transaction(() => {
    for (let start = 0, end; start < bytes.length; start = end + 1) {
      end = bytes.indexOf(10, start);
      if (end < 0) end = bytes.length;
      number++;
      try {
        const text = decoder.decode(bytes.subarray(start, end)).trim();
        if (text) importLine(store, text, progress);
      } catch (error) {
        if (error instanceof Failure && error.code === "store_failed") throw error;
        throw refuse(
          messageOf(error).replace(
            "FOREIGN KEY constraint failed",
            "it belongs to a thread or project that no earlier line holds",
          ),
          error,
        );
      }
    }
    if (!progress.ended) {
      throw refuse(progress.started ? "the file stops before its end line, so it was cut short" : "the file is empty");
    }
    for (const id of progress.mergedThreads) replayHistory(store, id);
    reindexThreads(store, [...progress.addedThreads, ...progress.mergedThreads]);
  });
  return { added: progress.added, updated_threads: progress.mergedThreads.size };
}
