import { Failure } from "../../base/failure.ts";
import { asSentence } from "./layout.ts";

/** What a person typed for each argument of an operation. */
const TYPED_AS: Record<string, string> = {
  blocked_reason: "--blocked",
  content: "the note",
  due_at_iso: "--at",
  message: "MESSAGE",
  next_step: "CUE",
  next_steps: "--next",
  notes_limit: "--limit",
  older_than_days: "DAYS",
  project_slug: "the project",
  resume_step: "--resume",
  thread_id: "THREAD",
  until: "UNTIL",
};

/** Rethrows the Hub's refusal of an argument as wrong usage, in the command line's own words. */
export function inCommandLineTerms(error: unknown): never {
  const refusal = /^Cannot (?:run \w+:|read(?= (?:due_at_iso|until) )) /;
  if (!(error instanceof Failure && error.code === "invalid" && refusal.test(error.message))) throw error;
  const problem = error.message.replace(refusal, "")
    .replace(/(?<=^|; )\w+/g, (name) => Object.hasOwn(TYPED_AS, name) ? TYPED_AS[name]! : `the ${name}`);
  throw new Failure("usage", `Cannot use ${asSentence(problem)}`, { cause: error });
}
