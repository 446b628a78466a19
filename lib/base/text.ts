/** `3 files`, `1 file`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Text on one line of at most `length` characters, ending in an ellipsis if it was longer. For display only. */
export function clip(text: string, length: number): string {
  const line = text.slice(0, 4 * length).replace(/\s+/g, " ").trim();
  if (line.length <= length && text.length <= 4 * length) return line;
  return `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "").trimEnd()}…`;
}
