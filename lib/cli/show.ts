import { age } from "../base/time.ts";
import type { Change } from "../hub/history.ts";
import type { Note } from "../hub/notes.ts";
import type { Command } from "./frame/command.ts";
import { faint, strong } from "./frame/output.ts";
import { reachThreads } from "./shared/hub.ts";
import { details, labelled, paragraphs } from "./shared/layout.ts";
import { THE_ONE_THAT_FITS, THREAD_HELP } from "./shared/thread_arguments.ts";
import { marksOf, threadFields } from "./shared/thread_text.ts";

function noteText({ id, kind, content, source_tool, created_at }: Note, now: Date): string {
  return `${
    details(`note ${id}`, kind !== "progress" && kind, source_tool, age(created_at, now))
  }\n${content.trimEnd()}`;
}

function changeText({ id, action, source_tool, created_at, before, after }: Change, now: Date): string {
  const shown = (value: unknown) => JSON.stringify(value ?? "");
  const lines = Object.entries(after).map(([field, value]) =>
    `  ${field}: ${field in before ? `${shown(before[field as keyof typeof before])} -> ` : ""}${shown(value)}`
  );
  return [details(`change ${id}`, action, source_tool, age(created_at, now)), ...lines].join("\n");
}

/** `adhd-hub show` */
export const command: Command = {
  usage: "[THREAD]",
  about: THREAD_HELP,
  options: {
    history: { about: "Show earlier values instead of notes" },
    limit: { value: "N", about: "How many notes or changes (default 10, at most 200)" },
    offset: { value: "N", about: "How many of the newest to skip" },
  },
  async run({ args: [thread_id = THE_ONE_THAT_FITS], on, integer }) {
    const [limit, offset] = [integer("limit") ?? 10, integer("offset") ?? 0];
    using hub = await reachThreads();
    const thread = await hub.invoke("read_thread", { thread_id, notes_limit: limit, notes_offset: offset });
    const history = on("history")
      ? await hub.invoke("get_history", { thread_id: thread.id, limit, offset })
      : undefined;
    const now = new Date();
    const entries = history?.items.map((change) => changeText(change, now)) ??
      thread.notes.map((note) => noteText(note, now));
    const older = (history?.total ?? thread.note_count) - offset - entries.length;
    const snoozed = thread.snoozed_until && thread.snoozed_until > now.toISOString() &&
      `snoozed, back ${age(thread.snoozed_until, now)}`;
    const place = [thread.source_tool, thread.machine, thread.worktree, thread.branch].filter(Boolean).join(" · ");
    const text = paragraphs(
      `${strong(thread.title)}\n${
        details(
          thread.id,
          thread.project_slug,
          ...marksOf(thread, Boolean(thread.paused_at)),
          snoozed,
          age(thread.updated_at, now),
        )
      }`,
      labelled({
        ...threadFields(thread),
        Energy: thread.energy === "unknown" ? "" : thread.energy,
        Links: thread.links,
        Place: place,
      }),
      ...entries,
      older > 0 && faint(`and ${older} older: --offset ${offset + entries.length}`),
    );
    return { text, json: { ...thread, history: history?.items } };
  },
};
