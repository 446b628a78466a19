import type { SourceFields } from "../../forge/fields.ts";
import type { Invocation, Option } from "../frame/command.ts";
import { nextSteps } from "./thread_arguments.ts";

/** The options that give the fields which an issue controls. */
export const FIELD_OPTIONS: Record<string, Option> = {
  title: { about: "A short summary", value: "TEXT" },
  goal: { about: "The outcome", value: "TEXT" },
  focus: { about: "What is being done now", value: "TEXT" },
  next: { about: 'A step to do next; repeat for more, or give "" for none', value: "TEXT" },
  resume: { about: "The first concrete action on returning", value: "TEXT" },
};

/** The values of those options. */
export function fieldsGiven(invocation: Invocation): Partial<SourceFields> {
  const { text } = invocation;
  const next_steps = nextSteps(invocation);
  return { title: text("title"), goal: text("goal"), focus: text("focus"), next_steps, resume_step: text("resume") };
}
