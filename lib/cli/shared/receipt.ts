import { HUB_MARK } from "../../base/replies.ts";
import type { Queued } from "../../client/outbox_link.ts";
import type { Caller } from "../../hub/context.ts";
import type { Saved } from "../../hub/operations/saving.ts";
import type { Outcome } from "../frame/command.ts";
import { faint } from "../frame/output.ts";
import { coverDroppedWork } from "./dropped_work.ts";
import { savedOutcome } from "./saved_outcome.ts";

/** Lets the guard know of a save: in its state, and by the line that it takes as evidence in an agent's shell. */
export function outcomeWithReceipt(caller: Caller, verb: string, result: Saved | Queued): Outcome {
  coverDroppedWork(caller);
  const { text, json } = savedOutcome(verb, result);
  const receipt = {
    ...HUB_MARK,
    thread_id: result.thread_id,
    saved: result.saved,
    queued: result.saved ? undefined : true,
  };
  return { json, text: `${text}\n${faint(`receipt: ${JSON.stringify(receipt)}`)}` };
}
