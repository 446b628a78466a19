import type * as z from "zod";
import { field, LIMITS, steps, title } from "../hub/fields.ts";

/** The parts of a thread that its source issue controls. */
export interface SourceFields {
  title: string;
  goal: string;
  focus: string;
  next_steps: string[];
  resume_step: string;
}

/** The name of one of those parts. */
export type SourceField = keyof SourceFields;

/** What an issue's body gives. A field whose heading is missing is absent; one whose section is empty is empty. */
export type BodyFields = Partial<Omit<SourceFields, "title">>;

/** Each field with the name that people know it by, in reading order. */
export const FIELD_NAMES: Readonly<Record<SourceField, string>> = {
  title: "Title",
  goal: "Goal",
  focus: "Focus",
  next_steps: "Next",
  resume_step: "Resume",
};

/** The fields in reading order. */
export const SOURCE_FIELDS = Object.keys(FIELD_NAMES) as readonly SourceField[];

/** Whether two values of a field are equal. */
export function sameValue(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** What a thread can hold in each field. */
export const fieldShapes: { [Field in SourceField]: z.ZodType<SourceFields[Field], SourceFields[Field]> } = {
  title: title.min(1, "must not be empty"),
  goal: field,
  focus: field,
  next_steps: steps,
  resume_step: field,
};

/** The longest body that is imported: it is kept whole, as a note. */
export const MOST_BODY_CHARACTERS: number = LIMITS.note;
