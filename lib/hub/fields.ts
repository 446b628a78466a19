// The arguments that several operations share, with their limits. Text past a limit is refused, never cut.
import * as z from "zod";
import { ENERGIES, type Energy } from "./thread.ts";

/** The most that each field holds, in characters or items. */
export const LIMITS = {
  title: 300,
  field: 4_000,
  steps: 50,
  step: 1_000,
  note: 300_000,
  links: 50,
  path: 4_096,
} as const;

/** Trimmed text of at most `limit` characters. */
export function text(limit: number): z.ZodString {
  return z.string().trim().max(limit, `longer than the limit of ${limit} characters`);
}

/** As `text`, and not blank. */
export function filledText(limit: number): z.ZodString {
  return text(limit).min(1, "must not be empty");
}

/** A whole number of rows, up to `most`. */
export function limit(usual: number, most: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).max(most).default(usual);
}

/** How many rows to skip. */
export const offset: z.ZodDefault<z.ZodInt> = z.int().min(0).default(0);
/** The id of anything stored; for a thread, its start is enough. */
export const id: z.ZodString = filledText(64);
/** A thread's or project's title, on one line. */
export const title: z.ZodString = text(LIMITS.title).overwrite((value) => value.replace(/\s+/g, " "));
/** A goal, focus, Resume cue or reason. */
export const field: z.ZodString = text(LIMITS.field);
/** Next steps, in order. */
export const steps: z.ZodArray<z.ZodString> = z.array(text(LIMITS.step)).max(
  LIMITS.steps,
  `more than the limit of ${LIMITS.steps} steps`,
).overwrite((items) => items.filter(Boolean));
/** A note, kept exactly as written. */
export const note: z.ZodString = z.string().max(LIMITS.note, `longer than the limit of ${LIMITS.note} characters`);
/** Web addresses. Other schemes could run script in a page. */
export const links: z.ZodArray<z.ZodString> = z.array(
  text(2_000).regex(/^https?:\/\/\S+$/i, "must be an http or https address"),
).max(LIMITS.links);
/** How much a thread asks of a person. */
export const energy: z.ZodEnum<{ [Level in Energy]: Level }> = z.enum(ENERGIES);
/** A project's slug, or a name to make one from. */
export const slug: z.ZodString = text(100);
/** A folder or a remote's URL. */
export const path: z.ZodString = text(LIMITS.path).refine((value) => !value.includes("\0"), "must not hold a NUL");
/** A short name, such as an agent's or a machine's. */
export const name: z.ZodString = text(255);
/** Words to look for. */
export const query: z.ZodString = text(LIMITS.field);

/** The input of an operation that takes no arguments. */
export const nothing: z.ZodObject<Record<never, never>> = z.object({});

/** The three ways to name a project. */
export const projectHints: Record<"workspace_path" | "project_slug" | "repo_url", z.ZodOptional<z.ZodString>> = {
  workspace_path: path.optional(),
  project_slug: slug.optional(),
  repo_url: path.optional(),
};
