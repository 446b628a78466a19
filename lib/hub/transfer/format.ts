// The export file: a header line, one line for each row, and an end line. docs/data.md describes it for users.
import * as z from "zod";
import * as fields from "../fields.ts";
import { EXPORTED_FORGE_TABLES } from "../forge_tables.ts";
import { REMINDER_KINDS } from "../reminders.ts";
import { STATUSES } from "../thread.ts";

/** The first line of an export. */
export const HEADER = { format: "adhd-hub-export", version: 1 } as const;

/** The largest file that `import` takes. */
export const MOST_IMPORT_BYTES: number = 1024 ** 3;

/** Columns that are stored as JSON text, and exported as the values themselves. */
export const JSON_COLUMNS: Readonly<Record<string, readonly string[]>> = {
  threads: ["next_steps", "links"],
  changes: ["before", "after"],
  dropped_work: ["files"],
  settings: ["value"],
};

const time = z.iso.datetime({ precision: 3 });
const id = z.string().regex(/^[\w-]{1,64}$/, "must be an id of letters and digits");
const text = z.string();
const slug = text.min(1);
const origin = { source_tool: text, machine: text, worktree: text, branch: text };

const threadFields = z.strictObject({
  title: text,
  project_slug: slug,
  status: z.enum(STATUSES),
  goal: text,
  focus: text,
  next_steps: z.array(text),
  resume_step: text,
  blocked_reason: text,
  energy: fields.energy,
  links: fields.links,
  paused_at: time.nullable(),
  snoozed_until: time.nullable(),
});

const projectKey = z.strictObject({
  kind: z.enum(["remote", "registered", "seen", "slug"]),
  value: text,
  machine: text,
});
const project = z.strictObject({
  slug,
  title: text,
  created_at: time,
  archived_at: time.nullable(),
  keys: z.array(projectKey),
});

/** A project's line, which also holds the remotes and folders that lead to it. */
export type ProjectRecord = z.output<typeof project>;

/** What each exported table's rows must look like, parents first. SQLite's own checks cover the inbox's tables. */
export const ROW_SCHEMAS: Readonly<Record<string, z.ZodType<Record<string, unknown>>>> = {
  projects: project,
  threads: threadFields.extend({
    ...origin,
    id,
    revision: z.int(),
    source_state: text,
    created_at: time,
    updated_at: time,
    worked_at: time.nullable(),
    finished_at: time.nullable(),
  }),
  thread_aliases: z.strictObject({ id, thread_id: id }),
  notes: z.strictObject({ ...origin, id, thread_id: id, kind: text, created_at: time, content: text }),
  changes: z.strictObject({
    ...origin,
    id,
    thread_id: id,
    action: text,
    batch: id.nullable(),
    late: z.int(),
    created_at: time,
    before: threadFields.partial(),
    after: threadFields.partial(),
  }),
  reminders: z.strictObject({
    id,
    thread_id: id.nullable(),
    kind: z.enum(REMINDER_KINDS),
    message: text,
    created_at: time,
    due_at: time,
    acknowledged_at: time.nullable(),
    cancelled_at: time.nullable(),
  }),
  dropped_work: z.strictObject({
    ...origin,
    id: text,
    project_slug: slug,
    changed_at: time,
    cleared_at: time.nullable(),
    files: z.array(text),
  }),
  settings: z.strictObject({ name: text, value: z.json() }),
  ...Object.fromEntries(
    EXPORTED_FORGE_TABLES.map((
      table,
    ) => [table, z.record(z.string().regex(/^[a-z_]+$/), z.union([text, z.number(), z.null()]))]),
  ),
};
