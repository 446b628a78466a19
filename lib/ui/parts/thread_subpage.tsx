import type { Thread } from "../../hub/thread.ts";
import { threadPath } from "../paths.ts";
import type { Html, Page } from "../visit.ts";
import { ConflictMark } from "./thread_list.tsx";

/** A page about one side of a thread, with the way back to it. */
export function threadSubpage(thread: Thread, title: string, content: Html): Page {
  const body = (
    <div class="subpage">
      <header class="thread-heading">
        <p class="facts">
          <a href={threadPath(thread.id)}>← {thread.title}</a>
          <ConflictMark source_state={thread.source_state} />
        </p>
        <h1>{title}</h1>
      </header>
      {content}
    </div>
  );
  return { title, section: "work", body };
}
