// The titles and labels by which agents and the Hub know each other's issues.

/** The label that selects an issue whose title has no prefix. */
export const HUB_LABEL = "adhd-hub";
/** The label that close-on-import adds. */
export const SYNCED_LABEL = "adhd-hub-synced";

const PREFIX = /^\s*\[adhd\]\s*/i;

/** Whether a title starts with `[ADHD]`, in any case. */
export function hasPrefix(title: string): boolean {
  return PREFIX.test(title);
}

/** A title without its `[ADHD]`. */
export function withoutPrefix(title: string): string {
  return title.replace(PREFIX, "").trim();
}

/** Whether one of the labels is `name`, in any case. */
export function hasLabel(labels: readonly string[], name: string): boolean {
  return labels.some((label) => label.toLowerCase() === name);
}

/** What follows the colon in the first label such as `project:shop`. */
export function labelValue(labels: readonly string[], kind: "project" | "source"): string | undefined {
  return labels.find((label) => label.toLowerCase().startsWith(`${kind}:`))?.slice(kind.length + 1).trim() || undefined;
}
