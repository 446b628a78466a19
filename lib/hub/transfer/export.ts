import type { Hub } from "../context.ts";
import { connectStore } from "../open_store.ts";
import type { Store } from "../store.ts";
import { HEADER, JSON_COLUMNS, ROW_SCHEMAS } from "./format.ts";

const CHUNK_CHARACTERS = 64 * 1024;

function* rowsOf(store: Store, table: string): Generator<object> {
  for (const stored of store.database.prepare(`SELECT * FROM ${table}`).iterate()) {
    const row: Record<string, unknown> = { ...stored };
    for (const column of JSON_COLUMNS[table] ?? []) row[column] = JSON.parse(row[column] as string);
    // A thread's row number and state are derived.
    if (table === "threads") row.n = row.state = undefined;
    // A stranger's text stays out. Like a rejected issue, it is held again when it is next seen.
    if (table === "forge_held" && row.issue) Object.assign(row, { id: "", issue: null });
    if (table === "projects") {
      row.keys = store.all(
        "SELECT kind, value, machine FROM project_keys WHERE project_slug = ? ORDER BY 1, 2, 3",
        row.slug as string,
      );
    }
    yield row;
  }
}

function* chunksOf(store: Store): Generator<string> {
  let chunk = `${JSON.stringify(HEADER)}\n`;
  let rows = 0;
  for (const table of Object.keys(ROW_SCHEMAS)) {
    for (const row of rowsOf(store, table)) {
      chunk += `${JSON.stringify({ table, row })}\n`;
      rows++;
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = "";
    }
  }
  yield `${chunk}${JSON.stringify({ end: true, rows })}\n`;
}

function* snapshotOf({ store, dataDir }: Hub): Generator<string> {
  if (!dataDir) return yield* [...chunksOf(store)];
  // A connection of its own keeps one view while the Hub goes on writing.
  using reader = connectStore(store.path);
  reader.run("BEGIN");
  yield* chunksOf(reader);
}

/** All of a Hub's data, with its history and without its secrets, as JSON Lines. */
export function exportStream(hub: Hub): ReadableStream<Uint8Array> {
  return ReadableStream.from(snapshotOf(hub)).pipeThrough(new TextEncoderStream());
}
