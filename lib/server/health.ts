import { Failure } from "../base/failure.ts";
import { VERSION } from "../base/version.ts";
import { MIGRATIONS, schemaVersion } from "../hub/schema.ts";
import type { Store } from "../hub/store.ts";

function works(store: Store): boolean {
  try {
    const version = schemaVersion(store, MIGRATIONS.length);
    store.get("SELECT id FROM threads LIMIT 1");
    // Only after a failed write does this public route try one, to learn whether the trouble has passed.
    if (store.writeFailure) store.transaction(() => store.run(`PRAGMA user_version = ${version}`));
    return !store.damaged;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

/** Answers `/api/health`. It is public, so it says only status and version. */
export function healthResponse(store: Store): Response {
  const ok = works(store);
  return Response.json({ status: ok ? "ok" : "store_failed", version: VERSION }, { status: ok ? 200 : 503 });
}
