import { Failure } from "../../base/failure.ts";
import { clip } from "../../base/text.ts";
import { asList, asText } from "../forms.ts";
import { fieldsAmong } from "../labels.ts";
import { checkSeen } from "../overwrite.ts";
import { nowPath, threadPath } from "../paths.ts";
import { type Action, threadOf } from "../visit.ts";
import { undoable } from "./undoable.ts";

/** Adds a thread for later. */
export const capture: Action = async ({ invoke }, { title = "", project }) => {
  const { thread_id } = await invoke("add_thread", { title, project_slug: project });
  return { say: `Captured “${clip(title, 60)}”.`, undo: { action: threadPath(thread_id, "dismiss") } };
};

/** Saves the fields that a form holds. */
export const edit: Action = (visit, form) =>
  undoable(visit, "Saved.", (target, thread) => {
    const names = fieldsAmong(Object.keys(form));
    const changed = names.filter((name) => form[name] !== asText(thread[name]));
    if (changed.length) checkSeen(thread, names, form);
    const values = changed.map((name) => [name, Array.isArray(thread[name]) ? asList(form[name]!) : form[name]]);
    return visit.invoke("edit_thread", { ...Object.fromEntries(values), ...target });
  });

/** Appends a note. */
export const addNote: Action = async ({ invoke, thread_id }, { content }) => {
  if (!content?.trim()) throw new Failure("invalid", "Cannot add the note: it is empty.");
  await invoke("edit_thread", { thread_id, content });
  return { say: "Note saved." };
};

/** Takes a step off the list. It goes by its text, since an agent may have moved it. */
export const tick: Action = (visit, { step = "" }) =>
  undoable(visit, `Ticked off “${clip(step, 60)}”.`, (target, { next_steps }) => {
    const at = next_steps.findIndex((other) => other.replace(/\r\n?/g, "\n") === step);
    if (at < 0) throw new Failure("conflict", "Cannot tick this step: it was changed or ticked meanwhile.");
    return visit.invoke("edit_thread", { ...target, next_steps: next_steps.toSpliced(at, 1) });
  });

/** Pauses with a Resume cue. */
export const pause: Action = (visit, form) =>
  undoable(visit, "Paused. Your place is saved.", (target, thread) => {
    const { resume_step = "" } = form;
    if (resume_step !== thread.resume_step) checkSeen(thread, ["resume_step"], form);
    return visit.invoke("pause_thread", { ...target, next_step: resume_step });
  });

/** Takes up a paused, blocked or finished thread again. */
export const resume: Action = (visit) =>
  undoable(visit, "Resumed.", (target) => visit.invoke("upsert_thread", { ...target, status: "open" }));

/** Marks a thread as done. Now moves on to the next one, so an undo there brings this one back in front. */
export const finish: Action = async (visit, { to }) => {
  const { title, id } = await threadOf(visit);
  const notice = await undoable(visit, `Finished “${clip(title, 60)}”.`, (target) => visit.invoke("mark_done", target));
  if (to && notice.undo?.values) notice.undo.values.to = nowPath(id);
  return notice;
};

/** Undoes one change. */
export const undo: Action = (visit, form) =>
  undoable(visit, "Undone.", ({ thread_id }, thread) => {
    checkSeen(thread, fieldsAmong(form.fields?.split(",") ?? []), form);
    return visit.invoke("undo_change", { thread_id, change_id: form.change_id ?? "" });
  });
