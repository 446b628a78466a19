import { Failure } from "../base/failure.ts";
import { VERSION } from "../base/version.ts";
import { MIGRATIONS, schemaVersion } from "../hub/schema.ts";
import type { Store } from "../hub/store.ts";

/** Less free space than this fits the probe's one page, but not real work. */
const ROOM_BYTES = 1024 ** 2;

async function hasRoom(path: string): Promise<boolean> {
  const { bavail, bsize } = (await import("node:fs")).statfsSync(path);
  return bavail * bsize >= ROOM_BYTES;
}

async function works(store: Store): Promise<boolean> {
  if (store.damaged || (store.writeFailure && !await hasRoom(store.path))) return false;
  try {
    const version = schemaVersion(store, MIGRATIONS.length);
    store.get("SELECT id FROM threads LIMIT 1");
    // Only after a failed write does this public route try one, to learn whether the trouble has passed.
    if (store.writeFailure) store.transaction(() => store.run(`PRAGMA user_version = ${version}`));
    return true;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

/** Answers `/api/health`. It is public, so it says only status and version. */
export async function healthResponse(store: Store): Promise<Response> {
  const ok = await works(store);
  return Response.json({ status: ok ? "ok" : "store_failed", version: VERSION }, { status: ok ? 200 : 503 });
}
