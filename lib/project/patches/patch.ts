/**
 * Something that setup keeps in a file which the user may write in too. A missing file is `""`. Both functions give
 * back the same text when there is nothing to do, and throw, with the cause, on a file that they cannot edit safely.
 * `remove` throws only on a file that seems to hold the patch.
 */
export interface Patch {
  add(text: string): string;
  remove(text: string): string;
}

/** `lines` with the line ending that `text` already uses. */
export function withLineEndingOf(text: string, lines: string): string {
  return /^[^\n]*\r\n/.test(text) ? lines.replaceAll("\n", "\r\n") : lines;
}

/** Adds `paragraph` at the end, after one more line ending, which `cutParagraph` takes away again. */
export function appendParagraph(text: string, paragraph: string): string {
  return text + withLineEndingOf(text, text ? `\n${paragraph}` : paragraph);
}

/** Removes the whole lines from `start` to `end`, and the line ending that `appendParagraph` put before them. */
export function cutParagraph(text: string, start: number, end: number): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  // The line before must keep its own ending when more text follows.
  return before.replace(after ? /(?<=\n)\r?\n$/ : /\r?\n$/, "") + after;
}

/** A file that is all ours. With `exact`, a checkout that changed its line endings is out of date too. */
export function wholeFile(content: string, { exact = false } = {}): Patch {
  return { add: (text) => exact ? content : withLineEndingOf(text, content), remove: () => "" };
}
