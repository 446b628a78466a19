import { type Block, isCode, spanOf } from "./blocks.ts";

const AGENTS = "adhd|claude|cursor|codex|chatgpt|copilot|gemini|devin|jules|openhands|opencode";
const FOOTER_LINE = new RegExp(
  [
    String.raw`^[^\p{L}\p{N}-]{0,12}(?:made|generated|created|written|sent|co-authored)[ -](?:with|by|using|via)` +
    String.raw`[:\s[*_]+(?:github |openai )?(?:${AGENTS})\b`,
    String.raw`^https://claude\.ai/code/\S+$`,
    String.raw`^\[codex task\]\(`,
    String.raw`^<(?:a|sub|sup|img|picture)\b`,
  ].join("|"),
  "iu",
);
const RULE = /^([-*_])(?: *\1){2,}$/;
const ITALIC = /^([_*])[^_* ].*\1$/;

/** Gives a function that finds where a section's own text ends, before any rule or agent footer. */
export function footerFinder(
  blocks: readonly Block[],
  lines: readonly string[],
): (start: number, end: number) => number {
  const kinds = new Array<"code" | "badge" | undefined>(lines.length);
  for (const block of blocks) {
    if (isCode(block)) kinds.fill("code", ...spanOf(block));
    const isBadge = block.type === "html_block" && /^\s*<(?:div|p|a|picture|img|hr|br|sub)\b/i.test(block.content);
    if (isBadge) kinds.fill("badge", ...spanOf(block));
  }
  const textOf = (line: number) => lines[line]?.trim() ?? "";
  const followsRule = (line: number) => RULE.test(textOf(line - 1) || textOf(line - 2));
  const isFooter = (line: number) => {
    const text = textOf(line);
    if (!text || kinds[line]) return !text || kinds[line] === "badge";
    return RULE.test(text) || FOOTER_LINE.test(text) || (ITALIC.test(text) && followsRule(line));
  };
  return (start, end) => {
    while (end > start && isFooter(end - 1)) end--;
    return end;
  };
}
