import type { Hub } from "./context.ts";
import { latestNotes } from "./notes.ts";
import type { Project } from "./projects.ts";
import { timeZone } from "./settings.ts";
import { type State, stateOf, type Thread, UNFINISHED } from "./thread.ts";
import { countThreads, listThreads } from "./thread_lists.ts";

const MOST_THREADS = 200;

/** Stored text as one line that Markdown shows as written. */
function literal(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~|]|^[#+-]|(?<=^\d+)[.)]/g, "\\$&");
}

function section(hub: Hub, thread: Thread, date: (time: string) => string): string {
  const labelled = {
    Resume: thread.resume_step,
    Goal: thread.goal,
    Focus: thread.focus,
    Blocked: thread.blocked_reason,
  };
  return [
    `### ${literal(thread.title)}`,
    `\`${thread.id}\`, ${stateOf(thread)}, updated ${date(thread.updated_at)}`,
    ...Object.entries(labelled).filter(([, text]) => text).map(([label, text]) => `**${label}:** ${literal(text)}`),
    thread.next_steps.map((step) => `- [ ] ${literal(step)}`).join("\n"),
    ...latestNotes(hub.store, thread.id, 3).map(({ created_at, content }) =>
      `> ${date(created_at)}: ${literal(content)}`
    ),
  ].filter(Boolean).join("\n\n");
}

/** A project's unfinished threads with their latest notes, then what was done, as Markdown. */
export function progressPage(hub: Hub, project: Project): string {
  const zone = timeZone(hub);
  const date = (time: string) => Temporal.Instant.from(time).toZonedDateTimeISO(zone).toPlainDate().toString();
  const part = (heading: string, states: readonly State[], render: (threads: Thread[]) => string) => {
    const filter = { states, project_slug: project.slug };
    const threads = listThreads(hub, filter, MOST_THREADS);
    const omitted = countThreads(hub, filter) - threads.length;
    return [`## ${heading}`, render(threads) || "Nothing.", ...omitted ? [`And ${omitted} older.`] : []];
  };
  return [
    `# ${literal(project.title)}`,
    ...part("Unfinished", UNFINISHED, (threads) => threads.map((thread) => section(hub, thread, date)).join("\n\n")),
    ...part(
      "Done",
      ["done"],
      (threads) =>
        threads.map(({ title, finished_at, updated_at }) => `- ${date(finished_at ?? updated_at)}: ${literal(title)}`)
          .join("\n"),
    ),
  ].join("\n\n");
}
