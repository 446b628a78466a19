import { isoAfter } from "../base/time.ts";
import { type Call, madeAt, TRANSIT_MS } from "./context.ts";
import type { Thread } from "./thread.ts";
import { type ChangeOptions, changeThread, checkRevision, type ThreadPatch } from "./thread_changes.ts";

const LABELS = {
  title: "Title",
  status: "Status",
  goal: "Goal",
  focus: "Focus",
  next_steps: "Next",
  resume_step: "Resume",
  blocked_reason: "Blocked",
  energy: "Energy",
  links: "Links",
} as const;

/** The fields that someone changed after a queued write was made. */
function fieldsChangedSince(call: Call, thread: Thread): Set<string> {
  return new Set(call.store.column<string>(
    // The caller's own outbox arrives in order, so what it has delivered is older whatever the clocks say.
    `SELECT key FROM changes, json_each(after)
     WHERE thread_id = ? AND created_at > ? AND NOT (late AND machine = ?)`,
    thread.id,
    madeAt(call),
    call.caller.machine ?? "",
  ));
}

function describe(values: ThreadPatch, thread: Thread): string[] {
  return Object.entries(LABELS).flatMap(([name, label]) => {
    const [value, kept] = [values, thread].map((source) => source[name as keyof typeof LABELS]);
    if (value === undefined || JSON.stringify(value) === JSON.stringify(kept)) return [];
    return `${label}: ${(Array.isArray(value) ? value.map((item) => `\n- ${item}`).join("") : value) || "(cleared)"}`;
  });
}

/**
 * Applies a checkpoint, pause or completion. One that waited in an outbox leaves newer values alone,
 * and what it would have set there becomes a note.
 */
export function applyWrite(
  call: Call,
  thread: Thread,
  patch: ThreadPatch,
  options: ChangeOptions,
  expectedRevision?: number,
): Thread {
  if (call.caller.queued_ms === undefined) {
    checkRevision(thread, expectedRevision);
    return changeThread(call, thread, patch, options);
  }
  const newer = fieldsChangedSince(call, thread);
  const outdated = expectedRevision !== undefined && expectedRevision !== thread.revision;
  // Work done since then decides whether and where the thread is going on.
  const overtaken = newer.size > 0 || (thread.worked_at ?? "") > isoAfter(madeAt(call), TRANSIT_MS);
  const stillApplies = (name: string) =>
    name in LABELS && name !== "status" ? !newer.has(name) && !outdated : !overtaken && !outdated;
  const entries = Object.entries(patch);
  const lines = describe(Object.fromEntries(entries.filter(([name]) => !stillApplies(name))), thread);
  const late = lines.length ? `Saved offline, and overtaken by newer changes:\n\n${lines.join("\n\n")}` : undefined;
  const applied = Object.fromEntries(entries.filter(([name]) => stillApplies(name)));
  return changeThread(call, thread, applied, { ...options, notes: { late, ...options.notes } });
}
