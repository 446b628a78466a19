import { counted } from "../../base/text.ts";
import type { Action } from "../visit.ts";
import { undoable } from "./undoable.ts";

/** Says that a stale thread still matters. */
export const keep: Action = (visit) => undoable(visit, "Kept.", (target) => visit.invoke("keep_thread", target));

/** Keeps a thread off Now for a week. */
export const snooze: Action = (visit) =>
  undoable(visit, "Snoozed for a week.", (target) => visit.invoke("snooze_thread", { ...target, until: "7d" }));

/** Closes a thread that will not be finished. */
export const letGo: Action = (visit) =>
  undoable(visit, "Let go. It stays under Finished.", (target) => visit.invoke("dismiss_thread", target));

/** Hides a piece of dropped work, or shows it again. */
export const dismissDropped: Action = async ({ invoke }, { dropped = "", restore }) => {
  await invoke("dismiss_dropped_work", { id: dropped, dismissed: !restore });
  if (restore) return { say: "Undone." };
  return { say: "Dismissed.", undo: { action: "/ui/dropped-work", values: { dropped, restore: "yes" } } };
};

/** Lets go of every thread that has been quiet for long. */
export const shelve: Action = async ({ invoke }, { older_than_days, project }) => {
  const { shelved, batch } = await invoke("shelve_threads", {
    older_than_days: Number(older_than_days),
    project_slug: project,
  });
  if (!shelved) return { say: "No thread has been quiet for that long." };
  return { say: `Shelved ${counted(shelved, "thread")}.`, undo: { action: "/ui/unshelve", values: { batch } } };
};

/** Brings back the threads of one shelving. */
export const unshelve: Action = async ({ invoke }, { batch }) => {
  const { restored } = await invoke("unshelve_threads", { batch });
  return { say: `Brought back ${counted(restored, "thread")}.` };
};
