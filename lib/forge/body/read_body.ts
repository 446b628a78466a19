import type { BodyFields } from "../fields.ts";
import { blocksOf } from "./blocks.ts";
import { footerFinder } from "./footer.ts";
import { headingsOf } from "./headings.ts";
import { stepsOf } from "./steps.ts";
import { repairBody, visibleText } from "./visible_text.ts";

/** The info string of a code fence that only shields a value from being read as Markdown. */
export const VERBATIM = "adhd-hub-text";

function valueOf(section: string): string {
  if (!section.startsWith("```")) return section;
  const [fence, ...others] = blocksOf(section);
  return fence?.info === VERBATIM && !others.length ? fence.content.trim() : section;
}

/** Reads Goal, Focus, Next and Resume from an issue's body. Values keep their Markdown. */
export function readBody(body: string): BodyFields {
  const text = visibleText(repairBody(body));
  const lines = text.split("\n");
  const blocks = blocksOf(text);
  const headings = headingsOf(blocks, lines);
  const endOfText = footerFinder(blocks, lines);
  const sections: { [Field in keyof BodyFields]?: string } = {};
  for (const [index, { field, level, end: start, rest = "" }] of headings.entries()) {
    if (!field || sections[field]) continue;
    let next = index + 1;
    while (headings[next] && !headings[next]!.field && headings[next]!.level > level) next++;
    const end = endOfText(start, headings[next]?.start ?? lines.length);
    const section = [rest, ...lines.slice(start, end)].join("\n").trimEnd();
    // The first item of a list keeps its indent, or the others would nest under it.
    sections[field] = /^\s*[_*]No response[_*]$/i.test(section) ? "" : section;
  }
  return Object.fromEntries(
    Object.entries(sections).map(([field, section]) => [
      field,
      field === "next_steps" ? stepsOf(section) : valueOf(section.trim()),
    ]),
  );
}
