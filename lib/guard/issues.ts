import { type Fields, fieldsOf, listOf, textOf } from "./json.ts";
import type { IssueWrite } from "./judgement.ts";

/** Whether an issue's fields, as sent to a forge or returned by it, put it in the Hub's inbox. */
export function isFallbackIssue({ title, labels }: Fields): boolean {
  const names = listOf(labels).flatMap((label) => (textOf(label) || textOf(fieldsOf(label).name)).split(","));
  return /^\s*\[adhd\]/i.test(textOf(title)) || names.some((name) => name.trim().toLowerCase() === "adhd-hub");
}

/** The claim made by sending `fields` to a new issue, or to issue `number`. None when no text or mark is sent. */
export function issueWrite(fields: Fields, number: unknown): IssueWrite[] {
  const text = `${textOf(fields.title)}\n${textOf(fields.body)}`;
  const marked = isFallbackIssue(fields);
  const edited = typeof number === "number" ? String(number) : textOf(number);
  return marked || text.trim() ? [{ kind: "issue", number: edited, marked, text }] : [];
}

/** The issue that a result links to, as `owner/name#number`. A link inside an error message does not count. */
export function linkedIssue(output: string): string | undefined {
  for (const line of output.split("\n")) {
    const link = /https?:\/\/[^\s"]{1,200}?\/([\w.-]{1,100}\/[\w.-]{1,100})\/issues\/(\d{1,10})\b/.exec(line);
    if (link && !/\b(?:fail(?:ed)?|errors?|cannot|could not|unable)\b/i.test(line.slice(0, link.index))) {
      return `${link[1]}#${link[2]}`.toLowerCase();
    }
  }
}
