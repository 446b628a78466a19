import { Failure } from "../base/failure.ts";
import { quickHash } from "../base/hash.ts";
import type { Call } from "./context.ts";
import type { Thread } from "./thread.ts";
import { findThread } from "./threads.ts";

/** What every write to a thread answers. */
export interface Receipt {
  saved: true;
  thread_id: string;
  project_slug: string;
  title: string;
  status: Thread["status"];
  revision: number;
}

/** The receipt for a thread as it now stands. */
export function receiptOf({ id, project_slug, title, status, revision }: Thread): Receipt {
  return { saved: true, thread_id: id, project_slug, title, status, revision };
}

/** A queued call promised the client its own id. If the work went to an existing thread, that id must lead there. */
function honourPromisedId({ store, caller }: Call, threadId: string): void {
  const promised = caller.queued_ms === undefined ? undefined : caller.new_thread_id;
  if (promised && !findThread(store, promised)) store.insert("thread_aliases", { id: promised, thread_id: threadId });
}

/** Runs a write unless this very request was applied before, in which case it only repeats the receipt. */
export function deliverOnce<Result extends Receipt>(call: Call, input: object, write: () => Result): Result | Receipt {
  const { store, caller: { request_id } } = call;
  if (!request_id) return write();
  // A client may put a name to "this thread" between its first try and the next.
  const fingerprint = quickHash(JSON.stringify({ ...input, thread_id: undefined }));
  const earlier = store.get<{ thread_id: string; fingerprint: number }>(
    "SELECT * FROM deliveries WHERE request_id = ?",
    request_id,
  );
  if (earlier && earlier.fingerprint !== fingerprint) {
    throw new Failure(
      "conflict",
      `Cannot save: request_id "${request_id}" was used for a different write. Give each its own.`,
    );
  }
  const thread = earlier && findThread(store, earlier.thread_id);
  // It was saved, and then erased on purpose: writing it again would bring the text back.
  if (earlier && !thread) {
    return { saved: true, thread_id: earlier.thread_id, project_slug: "", title: "", status: "dismissed", revision: 0 };
  }
  const result = thread ? receiptOf(thread) : write();
  if (!earlier) store.insert("deliveries", { request_id, thread_id: result.thread_id, fingerprint });
  honourPromisedId(call, result.thread_id);
  return result;
}
