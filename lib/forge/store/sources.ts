import { columnsOf, type SqlValue, type Store } from "../../hub/store.ts";
import type { SourceFields } from "../fields.ts";
import type { Provider } from "../repository.ts";

/** The link between a thread and the issue that it came from. */
export interface Source {
  thread_id: string;
  key: string;
  provider: Provider;
  /** The repository's URL. */
  repository: string;
  number: number;
  url: string;
  author: string;
  /** Of the title and body, as they were written. */
  body_hash: string;
  /** Of the title and body, as a reader sees them. */
  reading_hash: string;
  /** The forge's time of the version that was last imported. */
  edited_at: string;
  /** When that version was imported. */
  imported_at: string;
  /** What close-on-import has still to do. */
  pending: "close" | "label" | null;
  mirror_comment: number | null;
  /** Of the status comment's text. Without `mirror_comment`, it was sent but the forge did not confirm it. */
  mirror_hash: string | null;
  /** The revision of the thread that the status comment shows. */
  mirror_revision: number | null;
  /** The three-way merge base. */
  base: SourceFields;
  /** The last trusted values. They differ from the base only in a conflict. */
  latest: SourceFields;
}

/** The sources that `clauses`, the SQL after `FROM forge_sources`, selects. */
export function selectSources(store: Store, clauses: string, ...values: SqlValue[]): Source[] {
  type Row = Omit<Source, "base" | "latest"> & { base: string; latest: string };
  return store.all<Row>(`SELECT forge_sources.* FROM forge_sources ${clauses}`, ...values)
    .map((row) => ({ ...row, base: JSON.parse(row.base), latest: JSON.parse(row.latest) }));
}

/** The source of the issue with this key. */
export function sourceByKey(store: Store, key: string): Source | undefined {
  return selectSources(store, "WHERE key = ? ORDER BY rowid LIMIT 1", key)[0];
}

/** The source of a thread. */
export function sourceOfThread(store: Store, threadId: string): Source | undefined {
  return selectSources(store, "WHERE thread_id = ?", threadId)[0];
}

/** Whether the issue was ever imported, even if its thread has since been forgotten. */
export function wasImported(store: Store, key: string): boolean {
  return Boolean(store.get("SELECT 1 FROM forge_imports WHERE key = ?", key));
}

/** Links a thread to its issue. */
export function insertSource(store: Store, source: Omit<Source, `mirror_${string}`>): void {
  store.insert("forge_imports", { key: source.key }, "ON CONFLICT DO NOTHING");
  store.insert("forge_sources", columnsOf(source));
}

/** Changes some of a source's values. */
export function updateSource(store: Store, { thread_id }: Source, changes: Partial<Source>): void {
  store.update("forge_sources", columnsOf(changes), "thread_id = ?", thread_id);
}
