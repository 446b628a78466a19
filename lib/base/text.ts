/** `3 files`, `1 file`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first `most` names, and how many more there are: `a, b and 3 more`. */
export function firstFew(names: readonly string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** Text as one line, with single spaces. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Text on one line of at most `length` characters, ending in an ellipsis if it was longer. For display only. */
export function clip(text: string, length: number): string {
  const line = oneLine(text.slice(0, 4 * length));
  if (line.length <= length && text.length <= 4 * length) return line;
  return `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "").trimEnd()}…`;
}
