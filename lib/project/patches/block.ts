import { oneLine } from "../../base/text.ts";
import { appendParagraph, cutParagraph, type Patch, withLineEndingOf } from "./patch.ts";

/** The two lines between which a block is ours. */
export type Markers = readonly [start: string, end: string];

/** Where the block's lines are, markers included. A marker that is quoted within a line does not count. */
export function findBlock(text: string, markers: Markers): { start: number; end: number } | undefined {
  const [starts = [], ends = []] = markers.map((marker) => [
    ...text.matchAll(new RegExp(`^${RegExp.escape(marker)}[ \\t]*(?:\\r?\\n|$)`, "gm")),
  ]);
  const [[first], [last]] = [starts, ends];
  if (!first && !last) return undefined;
  if (!first || !last || starts.length + ends.length > 2 || last.index < first.index) {
    throw new Error(`it needs exactly one "${markers[0]}" line, and one "${markers[1]}" line after it`);
  }
  return { start: first.index, end: last.index + last[0].length };
}

/** Lines between two markers. It is not added to a text for which `needless` holds. */
export function block(markers: Markers, body: string, needless?: (text: string) => boolean): Patch {
  const lines = `${markers[0]}\n${body}\n${markers[1]}\n`;
  return {
    add(text) {
      const found = findBlock(text, markers);
      if (!found) return needless?.(text) ? text : appendParagraph(text, lines);
      // A project's formatter may wrap or space the lines in its own way.
      if (oneLine(text.slice(found.start, found.end)) === oneLine(lines)) return text;
      return text.slice(0, found.start) + withLineEndingOf(text, lines) + text.slice(found.end);
    },
    remove(text) {
      const found = findBlock(text, markers);
      return found ? cutParagraph(text, found.start, found.end) : text;
    },
  };
}
