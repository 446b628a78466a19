import { Entry, Excerpt } from "../parts/entry.tsx";
import { threadSubpage } from "../parts/thread_subpage.tsx";
import { threadOf, type View } from "../visit.ts";

const MOST_COMMENTS = 50;

/** The comments on a thread's issue. It is a page of its own, so that a slow forge never holds up the thread's. */
export const activityView: View = async (visit) => {
  const { invoke, thread_id, now } = visit;
  const { comments, truncated } = await invoke("get_source_comments", { thread_id });
  return threadSubpage(
    await threadOf(visit),
    "Forge activity",
    <div class="included stack">
      <p class="hint">
        {comments.length ? "Comments are only shown here. No agent is given them." : "The issue has no comments."}
        {(truncated || comments.length > MOST_COMMENTS) && " The issue has more than these."}
      </p>
      <ol class="timeline">
        {comments.slice(-MOST_COMMENTS).map(({ id, author, body, url, created_at }) => (
          <Entry id={id} by={<strong>{author ?? "A deleted account"}</strong>} at={created_at} now={now}>
            <Excerpt text={body} rest={url} />
          </Entry>
        ))}
      </ol>
    </div>,
  );
};
