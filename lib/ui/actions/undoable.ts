import type { Change } from "../../hub/history.ts";
import type { Thread } from "../../hub/thread.ts";
import { fieldsAmong } from "../labels.ts";
import { fingerprint } from "../overwrite.ts";
import { threadPath } from "../paths.ts";
import { type Notice, type Submission, threadOf, type Visit } from "../visit.ts";

/** The form that undoes a change, asking first if a later change wrote to the same fields. */
export function undoOf({ id, thread_id, after }: Change): Submission {
  const names = fieldsAmong(Object.keys(after));
  return {
    action: threadPath(thread_id, "undo"),
    values: { change_id: id, fields: names.join(), seen: fingerprint(after, names) },
  };
}

/** Makes a write to the request's thread, and gives a notice that can undo it if it changed anything. */
export async function undoable(
  visit: Visit,
  say: string,
  write: (target: { thread_id: string; expected_revision: number }, thread: Thread) => Promise<unknown>,
): Promise<Notice> {
  const thread = await threadOf(visit);
  await write({ thread_id: thread.id, expected_revision: thread.revision }, thread);
  const { items: [change] } = await visit.invoke("get_history", { thread_id: thread.id, limit: 1 });
  const changed = (await threadOf(visit)).revision === thread.revision + 1;
  return { say, undo: change && changed ? undoOf(change) : undefined };
}
