import { clip, counted } from "../../base/text.ts";
import { age } from "../../base/time.ts";
import { outboxEntries, type OutboxEntry } from "../../client/outbox.ts";

const MOST_SHOWN = 5;

/** What a waiting write says, in a few words. */
export function gistOf({ name, input }: OutboxEntry): string {
  const text = [input.next_step, input.resume_step, input.title, input.summary, input.focus, input.content, input.note]
    .find(Boolean);
  const verbs: Record<string, string> = {
    pause_thread: "pause",
    mark_done: "done",
    dismiss_thread: "dismiss",
    add_thread: "add",
  };
  return `${verbs[name] ?? "checkpoint"}${text ? `: ${clip(String(text), 200)}` : ""}`;
}

/** What is in the outbox, for a person: what waits for which Hub, and what a Hub would not take. */
export function waitingText(
  dataDir: string,
  url: string | undefined,
  now: Date,
): { text: string; entries: OutboxEntry[] } {
  const entries = [...outboxEntries(dataDir)];
  const waiting = Map.groupBy(entries.filter(({ refused }) => !refused), (entry) => entry.url);
  const lines = [...waiting].flatMap(([target, writes]) => [
    `${counted(writes.length, "save")} waiting for ${target}${
      target === url ? ":" : ", which is not the Hub in use (`adhd-hub connect` can move them):"
    }`,
    ...writes.slice(-MOST_SHOWN).map((entry) => `  ${gistOf(entry)} (${age(entry.queued_at, now)})`),
  ]);
  for (const { refused, path } of entries) {
    if (refused) {
      lines.push(
        `One save was not delivered: ${refused}`,
        `  Its text is in ${path}; delete that file when you have read it.`,
      );
    }
  }
  return { text: lines.join("\n"), entries };
}
