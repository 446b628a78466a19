import { findLeaks } from "../../base/leaks.ts";
import { stateOf, type Thread } from "../../hub/thread.ts";
import { findThread } from "../../hub/threads.ts";
import type { ForgeClient } from "../api/client.ts";
import { ForgeError } from "../api/forge_error.ts";
import { writeSections } from "../body/write_body.ts";
import { type Source, updateSource } from "../store/sources.ts";
import type { InboxCall } from "./context.ts";
import { hashOf } from "./reading.ts";
import { fetchSource } from "./source_issue.ts";

const MARKER = "<!-- adhd-hub:status -->";

function shareable(text: string): string {
  const leaks = findLeaks(text);
  return leaks.length ? `(Left out: it holds ${leaks.join(" and ")}.)` : text;
}

function statusComment(thread: Thread): string {
  const sections = writeSections({
    goal: shareable(thread.goal) || undefined,
    focus: shareable(thread.focus) || undefined,
    next_steps: thread.next_steps.length ? thread.next_steps.map(shareable) : undefined,
    resume_step: shareable(thread.resume_step) || undefined,
  });
  return [MARKER, `**Status on the Hub:** ${stateOf(thread)}`, ...sections].join("\n\n");
}

/** The comment that an earlier try posted, if only the forge's reply to it was lost. */
async function unconfirmedComment(client: ForgeClient, source: Source): Promise<number | undefined> {
  if (!source.mirror_hash) return undefined;
  const { items } = await client.comments(source.number);
  return items.find(({ body }) => hashOf(body) === source.mirror_hash)?.id;
}

async function writeComment(call: InboxCall, client: ForgeClient, source: Source, body: string): Promise<number> {
  await fetchSource(client, source);
  const id = source.mirror_comment ?? await unconfirmedComment(client, source);
  try {
    if (id) return (await client.writeComment(source.number, body, id)).id;
  } catch (error) {
    const wasDeleted = error instanceof ForgeError && error.status === 404;
    if (!wasDeleted) throw error;
  }
  // Noted before posting, so that the next try can find the comment.
  updateSource(call.store, source, { mirror_comment: null, mirror_hash: hashOf(body) });
  return (await client.writeComment(source.number, body)).id;
}

/** Shows a thread's state in the one comment that the Hub keeps on its issue. */
export async function mirrorSource(call: InboxCall, client: ForgeClient, source: Source): Promise<void> {
  const thread = findThread(call.store, source.thread_id);
  if (!thread) return;
  const body = statusComment(thread);
  const mirror_hash = hashOf(body);
  const isShown = source.mirror_comment && mirror_hash === source.mirror_hash;
  const mirror_comment = isShown ? source.mirror_comment : await writeComment(call, client, source, body);
  updateSource(call.store, source, { mirror_comment, mirror_hash, mirror_revision: thread.revision });
}
