import type { JSX } from "hono/jsx/jsx-runtime";
import type { ForgeOperations } from "../forge/operations.ts";
import type { Invoke } from "../hub/operation.ts";
import type { HubOperations } from "../hub/operations.ts";
import type { Thread } from "../hub/thread.ts";

/** A piece of a page. */
export type Html = JSX.Element;

/** The values of a form or a query string, by name. */
export type Values = Partial<Record<string, string>>;

/** One request of the signed-in owner. */
export interface Visit {
  invoke: Invoke<HubOperations & ForgeOperations>;
  now: Date;
  /** The path and query that were asked for. */
  here: string;
  /** The address at which this browser reaches the Hub. */
  origin: string;
  /** The thread that the path names, if it names one. */
  thread_id: string;
  query: Values;
}

/** The thread that a request is about. */
export function threadOf({ invoke, thread_id }: Visit): Promise<Thread> {
  return invoke("read_thread", { thread_id, notes_limit: 1 });
}

/** A part of the dashboard that the navigation leads to. */
export type Section = "now" | "work" | "progress" | "settings";

/** What a view shows inside the frame. */
export interface Page {
  title: string;
  /** Without one, the page stands alone, with no navigation. */
  section?: Section;
  body: Html;
  /** Where to fetch this page again when the Hub's data changes. Without it, the page stays as it is. */
  live?: string;
}

/** A form that one press of a button sends. */
export interface Submission {
  action: string;
  values?: Values;
}

/** What to tell the owner after something was done, and how to take it back. */
export interface Notice {
  say: string;
  undo?: Submission;
}

/** Answers a GET. */
export type View = (visit: Visit) => Promise<Page>;

/** Answers a POST: with a notice, shown on the page `to` or else where the form was, or with a page to show once. */
export type Action = (visit: Visit, form: Values) => Promise<Notice & { to?: string } | Page>;
