import { blocksOf, spanOf } from "./blocks.ts";

const STATUS_START = /^\s*<!--\s*adhd-hub:status(?::start)?\s*-->/;
const STATUS_END = /<!--\s*(?:\/adhd-hub:status|adhd-hub:status(?::end)?)\s*-->/;
const BODY_END = /^\s*<!--\s*\w*BODY_END\s*-->/;
/** An empty top-level heading, which ends whichever section is open. */
export const BREAK = "#";

/** Undoes what shells and editors do to a body on its way to the forge. */
export function repairBody(body: string): string {
  let text = body.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n").trimEnd();
  // A tool may add its footer, with real line ends, under a body that was flattened to one line.
  const [first = ""] = text.split("\n", 1);
  const rest = text.slice(first.length);
  const isFlat = /(?:^|\\n)(?:#{1,6} |\*\*)/.test(first) && (!rest || /^\n+---\n+.*$/.test(rest));
  if (isFlat) text = first.replace(/(?:\\r)?\\n/g, "\n") + rest;
  if (/^ *\\`\\`\\`/m.test(text) && !/^ *```/m.test(text)) text = text.replaceAll("\\`", "`");
  return text;
}

function withoutComments(text: string): string {
  // An opener with no closer matches to the end, so that the text is not scanned again from each later one.
  return text.replace(/`[^`\n]*`|<!(?=--)[^]*?(?:(-->)|$)/g, (match, closer) => closer ? "" : match);
}

/** The text without HTML comments and the status block. Code keeps whatever it holds. */
export function visibleText(text: string): string {
  if (!text.includes("<!--")) return text;
  const lines = text.split("\n");
  const blocks = blocksOf(text);
  const kept: string[] = [];
  let copied = 0;
  let statusAt: number | undefined;
  for (const [index, block] of blocks.entries()) {
    if ((block.type !== "html_block" && block.type !== "inline") || !block.content.includes("<!--")) continue;
    const [start, end] = spanOf(block);
    const source = lines.slice(start, end).join("\n");
    if (start > copied) kept.push(lines.slice(copied, start).join("\n"));
    copied = end;
    const isHtml = block.type === "html_block";
    if (isHtml && statusAt !== undefined && STATUS_END.test(source)) {
      kept.length = statusAt;
      statusAt = undefined;
      kept.push("");
    } else if (isHtml && STATUS_START.test(source)) {
      statusAt = kept.length;
      kept.push(BREAK);
    } else if (isHtml && (BODY_END.test(source) || (source.startsWith("<!--") && blocks[index + 1]?.type === "hr"))) {
      kept.push(BREAK);
    } else {
      const visible = withoutComments(source);
      // A comment that is never closed hides the rest of the body.
      kept.push(isHtml && visible.trimStart().startsWith("<!--") ? "" : visible);
    }
  }
  return [...kept, ...lines.slice(copied)].join("\n");
}
