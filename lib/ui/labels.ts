import type { State, ThreadFields } from "../hub/thread.ts";

/** The name of a field that history keeps. */
export type FieldName = keyof ThreadFields;

/** What each field of a thread is called. */
export const FIELD_LABELS: Record<FieldName, string> = {
  title: "Title",
  resume_step: "Resume",
  goal: "Goal",
  focus: "Focus",
  next_steps: "Next",
  blocked_reason: "Blocker",
  status: "Status",
  project_slug: "Project",
  energy: "Energy",
  links: "Links",
  paused_at: "Paused",
  snoozed_until: "Snoozed",
};

/** Those of some names that are fields. */
export function fieldsAmong(names: readonly string[]): FieldName[] {
  return names.filter((name): name is FieldName => Object.hasOwn(FIELD_LABELS, name));
}

/** What each state is called. */
export const STATE_LABELS: Record<State, string> = {
  active: "Open",
  paused: "Paused",
  blocked: "Blocked",
  done: "Done",
  dismissed: "Let go",
};

/** What each value that a person types is called. No secret is among them, since an error page repeats these. */
export const TYPED_LABELS: Partial<Record<string, string>> = {
  ...FIELD_LABELS,
  content: "Note",
  step: "Step",
  message: "Reminder",
  due_at_iso: "When",
  inbox_authors: "Inbox authors",
  name: "Name",
  older_than_days: "Days",
};

/** A count with its thousands marked. */
export function numeral(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}
