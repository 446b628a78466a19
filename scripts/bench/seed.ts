import { DAY } from "../../lib/base/time.ts";
import { type Hub, ownCall } from "../../lib/hub/context.ts";
import { ensureProject } from "../../lib/hub/project_identity.ts";
import { ENERGIES, type Thread } from "../../lib/hub/thread.ts";
import { createThread } from "../../lib/hub/thread_changes.ts";
import { THREADS } from "../../tests/fixtures/overlap/corpus.ts";

/** Varied text that is the same on every run. */
interface Writer {
  /** From 0 up to 1. */
  chance(): number;
  pick<T>(items: readonly T[]): T;
  title(): string;
  sentence(): string;
  project(): string;
  /** One to three words of a title, as a person searches: now and then cut short or mistyped. */
  query(): string;
}

/** Splices the overlap corpus's lines and adds made-up names, so that the vocabulary grows with the store. */
export function writer(seed: number): Writer {
  const chance = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = <T>(items: readonly T[]) => items[Math.floor(chance() * items.length)] as T;
  const sentences = THREADS.flatMap(({ goal, resume }) => [goal, resume]).filter(Boolean);
  const name = () => Array.from({ length: 3 }, () => pick([..."bdfgklmnprstvz"]) + pick([..."aeiou"])).join("");
  const splice = (first: string, second: string) => {
    const [start, end] = [first.split(" "), second.split(" ")];
    return [
      ...start.slice(0, Math.ceil(start.length / 2)),
      ...end.slice(end.length >> 1),
      ...chance() < 0.2 ? [name()] : [],
    ].join(" ");
  };
  return {
    chance,
    pick,
    title: () => splice(pick(THREADS).title, pick(THREADS).title),
    sentence: () => splice(pick(sentences), pick(sentences)),
    project: () => pick(THREADS).project,
    query() {
      const words = pick(THREADS).title.match(/[a-z]{4,}/gi) ?? [name()];
      const typed = Array.from({ length: pick([1, 2, 2, 3]) }, () => pick(words)).join(" ");
      return pick([typed, typed, typed, typed.slice(0, -1), typed.replace(/(.)(.)(.)$/, "$2$1$3")]);
    },
  };
}

const STATUS_MIX: readonly Thread["status"][] = [
  "open",
  "open",
  "open",
  "open",
  "open",
  "blocked",
  "done",
  "done",
  "done",
  "dismissed",
];

/** Fills a Hub with a year of threads in 25 projects, each with fields and a note. 60% are unfinished. Gives their ids. */
export function seedHub(hub: Hub, count: number): string[] {
  const { chance, pick, title, sentence, project } = writer(count);
  const end = hub.now().getTime();
  return hub.store.transaction(() =>
    Array.from({ length: count }, (_, index) => {
      const now = new Date(end - (1 - index / count) * 365 * DAY);
      const call = { ...ownCall(hub), now: () => now };
      const status = pick(STATUS_MIX);
      const { id } = createThread(call, {
        project_slug: ensureProject(call, { project_slug: project() }).slug,
        title: title(),
        goal: sentence(),
        resume_step: sentence(),
        next_steps: [title(), title()],
        status,
        blocked_reason: status === "blocked" ? sentence() : "",
        energy: pick(ENERGIES),
        branch: pick(["main", "main", `work-${index % 50}`]),
        source_tool: pick(["claude-code", "codex", "gemini", "cursor"]),
        worked_at: now.toISOString(),
        paused_at: chance() < 0.5 ? now.toISOString() : null,
      }, { notes: { progress: `${sentence()}. ${sentence()}.` } });
      return id;
    })
  );
}
