import type { Child } from "hono/jsx";
import { prose } from "../markdown.ts";
import type { Html } from "../visit.ts";
import { Age } from "./thread_list.tsx";

/** How much of a long text a list shows, in characters. */
const EXCERPT = 3_000;

interface EntryProps {
  id: string | number;
  by: Child;
  at: string;
  now: Date;
  children?: Child;
}

/** One entry of a timeline: a note, a comment or a change. */
export function Entry({ id, by, at, now, children }: EntryProps): Html {
  return (
    <li class="entry" data-key={id}>
      <p class="byline">
        {by}
        <Age of={at} now={now} />
      </p>
      {children}
    </li>
  );
}

/** Markdown, cut short with a link to the rest if it is long. */
export function Excerpt({ text, rest }: { text: string; rest: string }): Html {
  return (
    <div class="prose" dir="auto">
      {prose(text.slice(0, EXCERPT).toWellFormed())}
      {text.length > EXCERPT && (
        <p>
          <a href={rest} rel="noreferrer">Read all of it</a>
        </p>
      )}
    </div>
  );
}
