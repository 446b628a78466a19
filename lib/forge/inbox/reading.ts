import { sha256 } from "../../base/sha256.ts";
import { clip, oneLine } from "../../base/text.ts";
import { LIMITS } from "../../hub/fields.ts";
import type { Issue } from "../api/shapes.ts";
import { readBody } from "../body/read_body.ts";
import { BREAK, repairBody, visibleText } from "../body/visible_text.ts";
import { FIELD_NAMES, fieldShapes, SOURCE_FIELDS, type SourceFields } from "../fields.ts";
import { withoutPrefix } from "../marks.ts";

/** A hash of some texts: 80 bits of SHA-256, short enough to paste into a command. */
export function hashOf(...texts: string[]): string {
  return sha256(JSON.stringify(texts)).slice(0, 20);
}

/**
 * What identifies an issue, whatever its repository is called. An id is unique across a whole forge;
 * the time tells apart those of a forge that was set up anew at the same address.
 */
export function keyOf(repositoryUrl: string, issue: Issue): string {
  return `${new URL(repositoryUrl).host}/${issue.id}/${issue.number}/${issue.createdAt}`;
}

/** Changes with any edit of the title or body. */
export function bodyHash({ title, body }: Issue): string {
  return hashOf(title, body);
}

/** Changes only with an edit that a reader would see: not with line ends, comments or the status block. */
export function readingHash({ title, body }: Issue): string {
  const lines = visibleText(repairBody(body)).split("\n").map((line) => line.trimEnd());
  return hashOf(withoutPrefix(title), lines.filter((line) => line && line !== BREAK).join("\n"));
}

/** An issue's values, and a word on any that a thread cannot hold. */
interface Reading {
  fields: SourceFields;
  message?: string;
}

const BLANK = { title: "", goal: "", focus: "", next_steps: [], resume_step: "" };

/** Reads an issue. A field whose heading is missing keeps its `earlier` value. */
export function readIssue(issue: Issue, earlier: SourceFields = BLANK): Reading {
  // The store would change a NUL, and the thread would then look edited.
  const clean = (text: string) => text.toWellFormed().replaceAll("\0", "\ufffd");
  const body = readBody(clean(issue.body));
  const title = oneLine(clean(withoutPrefix(issue.title))) || clip(body.goal ?? "", 100) || `Issue ${issue.number}`;
  const fields = { ...earlier, ...body, title: clip(title, LIMITS.title) };
  const tooLong = SOURCE_FIELDS.filter((field) => !fieldShapes[field].safeParse(fields[field]).success);
  if (!tooLong.length) return { fields };
  return {
    fields: { ...fields, ...Object.fromEntries(tooLong.map((field) => [field, earlier[field]])) },
    message: `Too long for a thread, so kept only in the source note: ${
      tooLong.map((field) => FIELD_NAMES[field]).join(", ")
    }.`,
  };
}
