// What the fault tests share.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { DatabaseSync } from "node:sqlite";
import { databasePath } from "../../lib/hub/open_store.ts";
import { OWNER_TOKEN } from "./program.ts";

/** FULL_FAULT_TESTS=1 runs the long forms. */
export const FULL_FORM = Deno.env.get("FULL_FAULT_TESTS") === "1";

/** The headers of the owner's requests, to REST and MCP alike. */
export const OWNER_HEADERS = {
  authorization: `Bearer ${OWNER_TOKEN}`,
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};

/** Posts JSON as the owner, and gives the status and the reply, whether or not the call worked. */
export async function post(url: string, body: object) {
  const response = await fetch(url, { method: "POST", headers: OWNER_HEADERS, body: JSON.stringify(body) });
  return { status: response.status, reply: await response.json() };
}

/** What `/api/health` says, as `200 ok`. */
export async function health({ url }: { url: string }) {
  const response = await fetch(`${url}/api/health`);
  return `${response.status} ${(await response.json()).status}`;
}

/** Tells whether a file has changed, without printing all of it when it has. */
export function checksum(path: string) {
  return hash("sha256", Deno.readFileSync(path));
}

/** The first column of a query's rows, read from a database file without the product's own code. */
export function queryFile(path: string, sql: string) {
  using database = new DatabaseSync(path);
  return database.prepare(sql).all().map((row) => Object.values(row)[0]);
}

/** Checks that a data folder's database is sound and holds each of these notes exactly once. */
export function assertKept(dataDir: string, notes: Iterable<string>) {
  const query = (sql: string) => queryFile(databasePath(dataDir), sql);
  assert.deepEqual(query("PRAGMA integrity_check"), ["ok"]);
  assert.deepEqual(query("PRAGMA foreign_key_check"), []);
  const stored = query("SELECT content FROM notes");
  const distinct = new Set(stored);
  assert.equal(stored.length, distinct.size, "A note was stored twice");
  assert.deepEqual([...notes].filter((note) => !distinct.has(note)), [], "Acknowledged notes are missing");
  assert.deepEqual(query("SELECT id FROM threads WHERE n NOT IN (SELECT n FROM search_documents)"), []);
}
