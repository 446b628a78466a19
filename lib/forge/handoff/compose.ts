import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { findLeaks } from "../../base/leaks.ts";
import { oneLine } from "../../base/text.ts";
import { parseInput } from "../../hub/operation.ts";
import { writeBody } from "../body/write_body.ts";
import { type BodyFields, FIELD_NAMES, fieldShapes, SOURCE_FIELDS, type SourceFields } from "../fields.ts";
import { withoutPrefix } from "../marks.ts";

/** With its prefix, a title must fit Gitea's 255 bytes, past which it is silently cut. */
const MOST_TITLE_BYTES = 240;

/** The text of a handoff issue. */
export interface HandoffText {
  title: string;
  body: string;
}

/** Fails if a value holds something that must not reach a forge. The message never repeats the value. */
export function refuseLeaks(name: string, text: string): void {
  const leaks = findLeaks(text);
  if (!leaks.length) return;
  const remedy = "Take it out (name files from the repository's root), and run the command again.";
  throw new Failure("invalid", `Cannot hand off: ${name} holds ${leaks.join(" and ")}. ${remedy}`);
}

/** Checks the values that a handoff was given, and leaves out those that it was not. */
export function checkedValues(given: Partial<SourceFields>): Partial<SourceFields> {
  const title = oneLine(withoutPrefix(given.title ?? "")) || undefined;
  const values = parseInput(z.object(fieldShapes).partial(), { ...given, title }, "hand off");
  for (const field of SOURCE_FIELDS) refuseLeaks(FIELD_NAMES[field], [values[field]].flat().join("\n"));
  if (new TextEncoder().encode(title).length > MOST_TITLE_BYTES) {
    throw new Failure(
      "invalid",
      `Cannot hand off: the title is over ${MOST_TITLE_BYTES} bytes. Put the rest in --goal.`,
    );
  }
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

/** The issue for these values. */
export function composeHandoff(values: Partial<SourceFields>): HandoffText {
  const { title, ...fields }: BodyFields & { title?: string } = checkedValues(values);
  if (!title) throw new Failure("usage", "Missing TITLE.");
  if (!Object.values(fields).some((value) => value.length)) {
    throw new Failure("usage", "Give at least one of --goal, --focus, --next and --resume.");
  }
  return { title: `[ADHD] ${title}`, body: writeBody(fields) };
}
