import { asFailure, Failure, type FailureCode } from "../base/failure.ts";
import { newThreadId, randomId } from "../base/ids.ts";
import { counted } from "../base/text.ts";
import type { Caller } from "../hub/context.ts";
import type { Receipt } from "../hub/deliveries.ts";
import type { HubLink } from "./hub_link.ts";
import { lastUnfinishedThread, noteCheckpoint } from "./last_checkpoint.ts";
import { enqueue, outboxEntries, type QueuedWrite, remove, rewrite } from "./outbox.ts";

/** The operations that wait in the outbox when the Hub is out of reach. */
export const QUEUEABLE = [
  "upsert_progress",
  "upsert_thread",
  "add_thread",
  "pause_thread",
  "mark_done",
  "dismiss_thread",
] as const;

const FINISHING: readonly string[] = ["mark_done", "dismiss_thread"];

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
interface OutboxOptions {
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
  let delivered = 0;
  for (const entry of outboxEntries(dataDir)) {
    if (entry.url !== url || entry.refused) continue;
    try {
      const queued_ms = Math.max(0, now().getTime() - entry.queued_at);
      await link.call(entry.name, entry.input, { ...entry.caller, queued_ms, queued_at: entry.queued_at }, deadline);
      remove(entry);
      delivered++;
    } catch (error) {
      if (delivered && deadline?.aborted) {
        throw new Failure(
          "hub_unavailable",
          `The Hub is back, and ${counted(delivered, "waiting save")} went to it, but more remain. Try again.`,
        );
      }
      const { code, message } = asFailure(error);
      if (OUT_OF_REACH.includes(code) || code === "unauthorized") throw error;
      rewrite({ ...entry, refused: message });
    }
  }
}

/** Puts a write in the outbox. "This thread" is settled now, since by delivery it could be another. */
function queue({ url, dataDir }: OutboxOptions, write: Omit<QueuedWrite, "url">, outage: Failure): Queued {
  const { name, input, caller } = write;
  const given = typeof input.thread_id === "string" ? input.thread_id : undefined;
  const named = given === "." ? lastUnfinishedThread(dataDir, url, caller) : given;
  if (!named && FINISHING.includes(name)) {
    throw new Failure(
      "hub_unavailable",
      `${outage.message} Meanwhile, name the thread by its id to have this wait for it.`,
    );
  }
  enqueue(
    dataDir,
    named
      ? { ...write, url, input: { ...input, thread_id: named }, caller: { ...caller, new_thread_id: undefined } }
      : { ...write, url },
  );
  const message =
    "The Hub is unavailable, so this is not saved there yet. It is kept on this machine and will be delivered once. Do not send it again.";
  return { saved: false, queued: true, thread_id: named || caller.new_thread_id!, reason: "hub_unavailable", message };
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
  const caller = { ...from, request_id: randomId(24), new_thread_id: newThreadId() };
  const queued_at = options.now().getTime();
  let result: Receipt | Queued;
  try {
    await deliverWaiting(link, options, deadline);
    result = await link.call(name, input, caller, deadline) as Receipt;
  } catch (error) {
    const outage = asFailure(error);
    if (!OUT_OF_REACH.includes(outage.code)) throw error;
    await options.checkInput(name, input);
    result = queue(options, { name, input, caller, queued_at }, outage);
  }
  if (name !== "add_thread") {
    const textOf = (...values: unknown[]) => values.find((value) => typeof value === "string");
    noteCheckpoint(options.dataDir, options.url, caller, {
      thread_id: result.thread_id,
      title: result.saved ? result.title : textOf(input.title, input.summary),
      resume_step: textOf(input.next_step, input.resume_step),
      finished: FINISHING.includes(name),
    }, options.now());
  }
  return result;
}

/** Wraps a link so that checkpoints outlast an outage, and every call first delivers those that wait. */
export function withOutbox(link: HubLink, options: OutboxOptions): HubLink {
  return {
    ...link,
    exportData: () => deliverWaiting(link, options).then(link.exportData),
    async call(name, input, caller, deadline) {
      if ((QUEUEABLE as readonly string[]).includes(name)) {
        return callOrQueue(link, options, name, { ...input as object }, caller, deadline);
      }
      await deliverWaiting(link, options, deadline);
      return link.call(name, input, caller, deadline);
    },
  };
}
