// Plain-text layout for what commands print.
import { faint } from "../frame/output.ts";

/** Indented rows of two aligned columns. */
export function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(0, ...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join("\n");
}

/** The lines that are given, one under another. */
export function lines(...parts: (string | false | undefined | null)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** Paragraphs with a blank line between them. Empty ones are left out. */
export function paragraphs(...parts: (string | false | undefined | null | 0)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Details joined on one quiet line. */
export function details(...parts: (string | false | undefined | null)[]): string {
  return faint(parts.filter(Boolean).join(" · "));
}

/** Labelled values, aligned, with the lines of each under one another. Empty ones are left out. */
export function labelled(values: Record<string, string | readonly string[]>): string {
  const rows = Object.entries(values).filter(([, value]) => value.length);
  const width = Math.max(0, ...rows.map(([label]) => label.length));
  return rows.map(([label, value]) => {
    const text = typeof value === "string" ? value : value.map((item) => `- ${item}`).join("\n");
    return `  ${faint(label.padEnd(width))}  ${text.replaceAll("\n", `\n${" ".repeat(width + 4)}`)}`;
  }).join("\n");
}

/** Text that ends in a full stop, so that another sentence can follow it. */
export function asSentence(text: string): string {
  return text.replace(/\.?$/, ".");
}
