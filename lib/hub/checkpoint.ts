import { Failure } from "../base/failure.ts";
import { type Call, madeAt, placeOf } from "./context.ts";
import { type Receipt, receiptOf } from "./deliveries.ts";
import { pickUpDroppedWork } from "./dropped_work.ts";
import { applyWrite } from "./late_writes.ts";
import type { NewNotes } from "./notes.ts";
import { onlyUnfinishedThread, threadMeant, threadWorded } from "./pick_thread.ts";
import { ensureProject, identifyProject, type ProjectHints } from "./project_identity.ts";
import { findOverlap, OVERLAP } from "./search/overlap.ts";
import { type Thread, type ThreadFields, titleFrom } from "./thread.ts";
import { createThread, type ThreadPatch } from "./thread_changes.ts";
import { findThread } from "./threads.ts";

type Values = Partial<Omit<ThreadFields, "project_slug" | "paused_at" | "snoozed_until">>;

/** A checkpoint: how to find its thread, new values for it, and a note. */
interface Checkpoint extends ProjectHints, Values {
  thread_id?: string;
  content?: string;
  source_tool?: string;
  force_new_thread?: boolean;
  create_thread_if_missing?: boolean;
  expected_revision?: number;
}

/** The answer to a checkpoint. */
export interface CheckpointReceipt extends Receipt {
  created_thread: boolean;
  completion: { ready: boolean; reasons: string[] };
  /** The thread that a new one resembles. */
  similar_thread?: { thread_id: string; title: string; project_slug: string };
  hint?: string;
}

/** What a caller means to do with a thread. */
type Intent = "checkpoint" | "pause" | "finish" | "capture";

/** A Resume cue made only of filler, such as "continue where we left off". */
const VAGUE_CUE =
  /^(?:(?:just|please|to|then|and|the|this|that|it|up|on|off|from|with|where|here|there|i|we|you|left|carry|pick|keep|go|going|continue|resume|proceed|finish|working|work|task|rest|later|tomorrow|next|steps?|same|as|before|tbd|todo|wip)\b[\s.,!…]*)+$/i;

function chooseThread(call: Call, input: Checkpoint): Thread | undefined {
  if (input.thread_id) return threadMeant(call, input.thread_id);
  if (input.force_new_thread) return undefined;
  const { slug } = ensureProject(call, input);
  if (input.title || input.goal) return threadWorded(call, slug, input);
  return onlyUnfinishedThread(call, slug);
}

/** Nobody is there to answer for a queued write, so one with work to keep and no clear thread gets a new one. */
function pickThread(call: Call, input: Checkpoint, intent: Intent): Thread | undefined {
  if (call.caller.queued_ms !== undefined && intent !== "finish") {
    try {
      return chooseThread(call, input);
    } catch (error) {
      if (error instanceof Failure && ["not_found", "needs_thread_selection"].includes(error.code)) return undefined;
      throw error;
    }
  }
  const thread = chooseThread(call, input);
  if (thread || input.force_new_thread || input.create_thread_if_missing !== false) return thread;
  throw new Failure("not_found", "Cannot save: no unfinished thread matches, and create_thread_if_missing is false.");
}

/** The status that a checkpoint's values imply, if they imply one. */
export function statusAfter(input: Values, thread: Thread | undefined): Thread["status"] | undefined {
  if (input.status) return input.status;
  if (input.blocked_reason) return "blocked";
  if (thread?.status === "blocked") return input.blocked_reason === "" ? "open" : undefined;
  // A note may be added to finished work; naming a next step reopens it.
  return thread?.finished_at && (input.resume_step || input.next_steps?.length) ? "open" : undefined;
}

function patchOf(call: Call, input: Checkpoint, intent: Intent, thread: Thread | undefined): ThreadPatch {
  const { goal, focus, next_steps, resume_step, energy, links } = input;
  const at = madeAt(call);
  const status = statusAfter(input, thread);
  const blocked_reason = input.blocked_reason ?? (status === "open" ? "" : undefined);
  const values = {
    title: input.title || undefined,
    goal,
    focus,
    next_steps,
    resume_step,
    blocked_reason,
    energy,
    links,
    status,
  };
  // Finishing a thread from some other folder must not make `resume` start there.
  const here = call.caller.worktree &&
    (!thread || !input.thread_id || identifyProject(call, {})?.slug === thread.project_slug);
  // A head that is detached for a while, as in a bisect, leaves the thread on its branch.
  const branch = call.caller.branch ?? (thread?.worktree === call.caller.worktree ? undefined : "");
  const place = { ...here && { ...placeOf(call.caller), branch }, source_tool: call.caller.source_tool };
  if (intent === "capture") return { ...values, ...place, branch: "" };
  return { ...values, ...place, worked_at: at, paused_at: intent === "pause" ? at : null, snoozed_until: null };
}

function startThread(call: Call, input: Checkpoint, patch: ThreadPatch, notes: NewNotes): Thread {
  const project = ensureProject(call, input);
  const described = [input.goal, input.focus, input.content, input.resume_step].find((text) => text?.trim());
  const title = input.title || titleFrom(described ?? `Work on ${project.title}`);
  // A queued write for an unknown thread keeps that id, so that the writes behind it land in the same one.
  const wished = input.thread_id?.match(/^[0-9a-z]{10,}$/)?.[0] ?? call.caller.new_thread_id;
  const id = wished && !findThread(call.store, wished) ? wished : undefined;
  return createThread(call, { ...patch, title, project_slug: project.slug }, { id, notes });
}

function completionOf(thread: Thread, input: Checkpoint): CheckpointReceipt["completion"] {
  const reasons = [
    !thread.goal && "it has no goal",
    thread.status === "blocked" && "it is blocked",
    input.next_steps?.length !== 0 && "this call did not clear next_steps with []",
  ].filter((reason) => reason !== false);
  return { ready: reasons.length === 0, reasons };
}

/** Saves a checkpoint to the thread that it means, creating one if need be. Call it inside a transaction. */
export function saveCheckpoint(from: Call, input: Checkpoint, intent: Intent): CheckpointReceipt {
  const call = { ...from, caller: { ...from.caller, source_tool: input.source_tool || from.caller.source_tool } };
  const existing = pickThread(call, input, intent);
  const patch = patchOf(call, input, intent, existing);
  const [similar] = existing ? [] : findOverlap(call.store, input.title || input.goal || "", 1, OVERLAP.likely);
  const action = intent === "finish" ? input.status ?? intent : intent;
  const notes = { [intent === "finish" ? "completion" : "progress"]: input.content };
  const thread = existing
    ? applyWrite(call, existing, patch, { action, notes }, input.expected_revision)
    : startThread(call, input, patch, notes);
  if (intent !== "capture" && patch.worktree) pickUpDroppedWork(call);
  if (!thread.finished_at) {
    call.store.run(
      "UPDATE projects SET archived_at = NULL WHERE slug = ? AND archived_at IS NOT NULL",
      thread.project_slug,
    );
  }
  return {
    ...receiptOf(thread),
    created_thread: !existing,
    completion: completionOf(thread, input),
    similar_thread: similar &&
      { thread_id: similar.thread.id, title: similar.thread.title, project_slug: similar.thread.project_slug },
    hint: VAGUE_CUE.test(input.resume_step ?? "")
      ? "Saved. A Resume cue helps most when it names a file or command and the first thing to do with it."
      : undefined,
  };
}
