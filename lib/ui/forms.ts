import type { Context } from "hono";
import type { Values } from "./visit.ts";

/** The values that a form sent. Browsers send each line break as CRLF. */
export async function formOf({ req }: Context): Promise<Values> {
  const entries = [...new URLSearchParams(await req.text())];
  return Object.fromEntries(entries.map(([name, value]) => [name, value.replaceAll("\r\n", "\n")]));
}

/** Whether the page's script made this request, and not the browser itself. */
export function byScript({ req }: Context): boolean {
  return req.header("x-dashboard") !== undefined;
}

/** A list as the text of a box that has one item to a line. */
export function asText(value: string | readonly string[] | null): string {
  return typeof value === "string" ? value : value?.join("\n") ?? "";
}

/** The items of such a box. */
export function asList(text: string): string[] {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}
