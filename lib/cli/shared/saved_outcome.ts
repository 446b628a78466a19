import { HUB_MARK } from "../../base/replies.ts";
import type { Queued } from "../../client/outbox_link.ts";
import type { Saved } from "../../hub/operations/saving.ts";
import type { Outcome } from "../frame/command.ts";
import { faint } from "../frame/output.ts";
import { lines } from "./layout.ts";
import { shortId } from "./thread_text.ts";

/** What to tell a person about a write. `verb` is what happened if it was saved: `Paused`. */
export function savedOutcome(verb: string, result: Saved | Queued): Outcome {
  const json = { ...HUB_MARK, ...result };
  if (!result.saved) {
    return {
      json,
      text:
        `The Hub is unavailable, so this is not saved there yet. It waits here as ${result.thread_id}, and goes out with your next call.`,
    };
  }
  const { thread_id, title, project_slug, similar_thread: similar, hint } = result;
  const text = lines(
    `${verb} "${title}" ${faint(`${shortId(thread_id)} · ${project_slug}`)}`,
    similar && `It resembles "${similar.title}" ${faint(`${shortId(similar.thread_id)} · ${similar.project_slug}`)}`,
    hint,
  );
  return { json, text };
}
