import type { BodyFields } from "../fields.ts";
import { type Block, isCode, spanOf } from "./blocks.ts";

/** A heading, or a bold line that stands as one. */
interface Heading {
  /** Its first line, and the line after its last. */
  start: number;
  end: number;
  level: number;
  field: keyof BodyFields | undefined;
  /** The text after a label such as `**Goal:**` or `- **Goal:**` on the same line. */
  rest?: string;
}

const FIELDS = new Map<string, keyof BodyFields>([
  ["goal", "goal"],
  ["focus", "focus"],
  ["current state", "focus"],
  ["next", "next_steps"],
  ["next steps", "next_steps"],
  ["tasks", "next_steps"],
  ["resume", "resume_step"],
  ["resume cue", "resume_step"],
  ["return cue", "resume_step"],
]);
const LONGEST_HEADING = 200;
const BOLD_LEVEL = 7;
const BOLD_START = /^[^\p{L}\p{N}*_>|`+-]{0,8}(\*\*|__)(.{1,200}?)\1(:?)(.*)$/u;
const BULLET = /^[-*+] /;
const REMARK_OR_SHORTCODE = /\([^()]*\)|\[[^[\]]*\]|:[a-z_\d+-]+:/g;

function wordsOf(text: string): string {
  return text.toLowerCase().replace(REMARK_OR_SHORTCODE, " ").match(/\p{L}+/gu)?.join(" ") ?? "";
}

function fieldOf(text: string): keyof BodyFields | undefined {
  return text.length > LONGEST_HEADING ? undefined : FIELDS.get(wordsOf(text));
}

function boldHeading(line: string, start: number): Heading | undefined {
  const bulleted = BULLET.test(line);
  const [, , name, colon, rest = ""] = BOLD_START.exec(bulleted ? line.slice(2) : line) ?? [];
  if (!name) return undefined;
  const heading = { start, end: start + 1, level: BOLD_LEVEL, field: fieldOf(name) };
  const isLabel = Boolean(colon) || name.endsWith(":");
  if (isLabel && heading.field && (bulleted || /[\p{L}\p{N}]/u.test(rest))) return { ...heading, rest };
  return bulleted || wordsOf(rest) ? undefined : heading;
}

/** A rule typed straight under a line of text makes that line a heading, which its writer did not mean. */
function isRuleUnderText(block: Block, lines: readonly string[], previous: Heading | undefined): boolean {
  const [start, end] = spanOf(block);
  if (block.markup !== "-" || !previous) return false;
  if (previous.end === start || end - start > 2) return true;
  const underlinesHeadings = previous.end - previous.start > 1;
  return lines[end - 1]?.trim() === "---" && !underlinesHeadings;
}

/** A bold line straight under a field's heading is its value. */
function isBoldValue({ field, start }: Heading, previous: Heading | undefined): boolean {
  return !field && Boolean(previous?.field) && previous?.end === start && !previous.rest;
}

/** The headings of a body, in order. Those in code, quotes and HTML are not headings. */
export function headingsOf(blocks: readonly Block[], lines: readonly string[]): Heading[] {
  const headings: Heading[] = [];
  let read = 0;
  for (const [index, block] of blocks.entries()) {
    const [start, end] = spanOf(block);
    if (start < read) continue;
    if (block.type === "blockquote_open" || isCode(block)) read = end;
    if (block.type === "heading_open" && block.level === 0) {
      const field = fieldOf(blocks[index + 1]?.content ?? "");
      if (!field && isRuleUnderText(block, lines, headings.at(-1))) continue;
      headings.push({ start, end, level: Number(block.tag.slice(1)), field });
      read = end;
    }
    for (let line = start; block.type === "inline" && line < end; line++) {
      const text = lines[line] ?? "";
      // Inside a list, only a line at the margin has left its item.
      if (block.level > 1 && /^\s/.test(text)) continue;
      const previous = headings.at(-1);
      const heading = boldHeading(text, line);
      if (heading && !isBoldValue(heading, previous)) headings.push(heading);
      else if (previous?.rest && BULLET.test(lines[previous.start]!) && BULLET.test(text)) {
        // A value that was given in a bullet ends with that bullet.
        headings.push({ start: line, end: line + 1, level: BOLD_LEVEL, field: undefined, rest: "" });
      }
    }
  }
  // Where fields have headings of their own, `**Next:** …` is just a sentence.
  const hasHeadings = headings.some(({ field, level }) => field && level < BOLD_LEVEL);
  return headings.filter(({ rest }) => rest === undefined || !hasHeadings);
}
