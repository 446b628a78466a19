import { asFailure, type FailureCode } from "../base/failure.ts";
import { randomId } from "../base/ids.ts";
import type { Caller } from "../hub/context.ts";
import type { HubLink } from "./hub_link.ts";
import { enqueue, outboxEntries, remove, rewrite } from "./outbox.ts";

/** The operations that wait in the outbox when the Hub is out of reach. */
export const QUEUEABLE = [
  "upsert_progress",
  "upsert_thread",
  "add_thread",
  "pause_thread",
  "mark_done",
  "dismiss_thread",
] as const;

/** The answer to a write that went to the outbox. Not an error, which would make an agent try again. */
export interface Queued {
  saved: false;
  queued: true;
  thread_id: string;
  reason: "hub_unavailable";
  message: string;
}

/** Failures that pass by themselves. A Hub with a full disk cannot save, but will again. */
const OUT_OF_REACH: readonly FailureCode[] = ["hub_unavailable", "store_failed"];

/** What an outbox needs besides its link. */
export interface OutboxOptions {
  url: string;
  dataDir: string;
  now(): Date;
  /** Throws unless the Hub would accept these arguments, since nobody will be there to correct them. */
  checkInput(name: string, input: unknown): Promise<void>;
}

/** Sends what waits, in order. Several processes may do so at once: the Hub applies each write one time. */
async function deliverWaiting(
  link: HubLink,
  { url, dataDir, now }: OutboxOptions,
  deadline?: AbortSignal,
): Promise<void> {
  for (const entry of outboxEntries(dataDir)) {
    if (entry.url !== url || entry.refused) continue;
    try {
      const queued_ms = Math.max(0, now().getTime() - entry.queued_at);
      await link.call(entry.name, entry.input, { ...entry.caller, queued_ms, queued_at: entry.queued_at }, deadline);
      remove(entry);
    } catch (error) {
      const { code, message } = asFailure(error);
      if (OUT_OF_REACH.includes(code) || code === "unauthorized") throw error;
      rewrite({ ...entry, refused: message });
    }
  }
}

async function callOrQueue(
  link: HubLink,
  options: OutboxOptions,
  name: string,
  input: Record<string, unknown>,
  from: Caller,
  deadline?: AbortSignal,
): Promise<object> {
  // The first try carries these ids too: it may have been saved though its answer was lost.
  const caller = { ...from, request_id: randomId(24), new_thread_id: randomId() };
  const queued_at = options.now().getTime();
  try {
    await deliverWaiting(link, options, deadline);
    return await link.call(name, input, caller, deadline);
  } catch (error) {
    if (!OUT_OF_REACH.includes(asFailure(error).code)) throw error;
    await options.checkInput(name, input);
    const named = typeof input.thread_id === "string" && input.thread_id !== "." && input.thread_id;
    enqueue(options.dataDir, {
      url: options.url,
      name,
      input,
      caller: named ? { ...caller, new_thread_id: undefined } : caller,
      queued_at,
    });
    const message =
      "The Hub is unavailable, so this is not saved there yet. It is kept on this machine and will be delivered once. Do not send it again.";
    return {
      saved: false,
      queued: true,
      thread_id: named || caller.new_thread_id,
      reason: "hub_unavailable",
      message,
    } satisfies Queued;
  }
}

/** Wraps a link so that checkpoints outlast an outage, and every call first delivers those that wait. */
export function withOutbox(link: HubLink, options: OutboxOptions): HubLink {
  return {
    ...link,
    async call(name, input, caller, deadline) {
      if ((QUEUEABLE as readonly string[]).includes(name)) {
        return callOrQueue(link, options, name, { ...input as object }, caller, deadline);
      }
      await deliverWaiting(link, options, deadline);
      return link.call(name, input, caller, deadline);
    },
  };
}
