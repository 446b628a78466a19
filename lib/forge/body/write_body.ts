import { oneLine } from "../../base/text.ts";
import { type BodyFields, FIELD_NAMES, sameValue } from "../fields.ts";
import { readBody, VERBATIM } from "./read_body.ts";

/** Marks the body of an issue that stands in for a Hub out of reach. */
export const HANDOFF_MARKER = "<!-- adhd-hub:continuity-fallback:v1 -->";
const FOOTER = "## Attribution\nMade with [ADHD Progress Hub](https://github.com/uniskela/adhd-hub)";

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${VERBATIM}\n${text}\n${fence}`;
}

/** Whether `markdown` reads back as `value`, and leaves the section after it alone. */
function readsBack(field: "goal" | "next_steps", markdown: string, value: string | string[]): boolean {
  const read = readBody(`${HANDOFF_MARKER}\n\n## ${FIELD_NAMES[field]}\n${markdown}\n\n## Resume\nend`);
  return sameValue(read, { [field]: value, resume_step: "end" });
}

function writeText(value: string): string {
  const text = value.replace(/\r\n?/g, "\n").trim();
  // A status marker pairs up with one in another field, which looking at this field alone cannot show.
  return readsBack("goal", text, text) && !text.includes("<!--") ? text : fenced(text);
}

function writeStep(step: string): string {
  const item = `- [ ] ${step}`;
  return readsBack("next_steps", item, [step]) ? item : `- ${fenced(step).replaceAll("\n", "\n  ")}`;
}

/** The given fields as sections. A value that would be misread as structure goes in a code fence. */
export function writeSections(fields: BodyFields): string[] {
  return (["goal", "focus", "next_steps", "resume_step"] as const).flatMap((field) => {
    const value = fields[field];
    if (value === undefined) return [];
    const text = Array.isArray(value) ? value.map(oneLine).filter(Boolean).map(writeStep).join("\n") : writeText(value);
    return [`## ${FIELD_NAMES[field]}\n${text}`.trimEnd()];
  });
}

/** The body of a handoff issue. */
export function writeBody(fields: BodyFields): string {
  return `${[HANDOFF_MARKER, ...writeSections(fields), FOOTER].join("\n\n")}\n`;
}
