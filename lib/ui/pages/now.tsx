import { Failure } from "../../base/failure.ts";
import { counted } from "../../base/text.ts";
import { age } from "../../base/time.ts";
import type { DroppedWork } from "../../hub/dropped_work.ts";
import { rowOf, type Thread } from "../../hub/thread.ts";
import { Continuity } from "../parts/continuity.tsx";
import { Capture, Copyable, Press } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, Group } from "../parts/layout.tsx";
import { DueReminders } from "../parts/reminders.tsx";
import { ThreadButtons, ThreadFacts } from "../parts/thread_heading.tsx";
import { ConflictMark, ThreadList } from "../parts/thread_list.tsx";
import { nowPath, threadPath } from "../paths.ts";
import { type Html, threadOf, type View, type Visit } from "../visit.ts";

const MOST_OTHERS = 3;
const MOST_FILES = 3;

function Lead({ thread, next, now }: { thread: Thread; next?: Thread; now: Date }): Html {
  return (
    <article class="lead card" data-key={thread.id}>
      <header class="thread-heading">
        <ThreadFacts thread={thread} now={now} />
        <h2 dir="auto">
          <a class="clamped" href={threadPath(thread.id)}>{thread.title}</a>
        </h2>
      </header>
      <Continuity thread={thread} brief />
      <ThreadButtons thread={thread} afterDone="/ui/">
        {next && (
          <a class="button quiet else" href={nowPath(next.id)} data-shortcut="s">
            Something else<Icon name="next" />
          </a>
        )}
      </ThreadButtons>
    </article>
  );
}

function Dropped({ work, now }: { work: DroppedWork; now: Date }): Html {
  const { id, files, source_tool, project_slug, branch, changed_at } = work;
  // A command such as `git merge` changes files without naming them.
  const what = files.length ? `changed ${counted(files.length, "file")}` : "made changes from the shell";
  return (
    <div class="aside" data-key={id}>
      <p>
        {source_tool || "An agent"} {what} in {project_slug} after its last checkpoint.
      </p>
      <ul class="files">
        {files.slice(0, MOST_FILES).map((file) => <li>{file}</li>)}
        {files.length > MOST_FILES && <li>and {files.length - MOST_FILES} more</li>}
      </ul>
      <p class="hint">{branch && `On ${branch}, `}{age(changed_at, now)}</p>
      <Press action="/ui/dropped-work" values={{ dropped: id }} class="button small">Dismiss</Press>
    </div>
  );
}

function StillRelevant({ thread, now }: { thread: Thread; now: Date }): Html {
  const answers = { keep: "Keep", snooze: "Snooze", dismiss: "Let go" };
  return (
    <Group title="Still relevant?">
      <div class="aside" data-key={thread.id}>
        <p dir="auto">
          <a href={threadPath(thread.id)}>{thread.title}</a> <ConflictMark source_state={thread.source_state} />
        </p>
        <p class="hint">{thread.project_slug}, {age(thread.updated_at, now)}</p>
        <div class="buttons">
          {Object.entries(answers).map(([action, label]) => (
            <Press action={threadPath(thread.id, action)} class="button small">{label}</Press>
          ))}
        </div>
      </div>
    </Group>
  );
}

function NothingWaiting({ resting, origin }: { resting: number; origin: string }): Html {
  // A browser that is not on the Hub's machine is likely on one whose agents must be pointed here.
  const onHubsMachine = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(new URL(origin).hostname);
  const command = `adhd-hub ${onHubsMachine ? "setup" : `connect ${origin}`} . --continuity-guard`;
  return (
    <div class="card">
      <Empty title="Nothing is waiting for you">
        {resting > 0
          ? (
            <p>
              <a href="/ui/work">My work</a> has {counted(resting, "thread")}, snoozed or in archived projects.
            </p>
          )
          : (
            <>
              <p>Run this in a project, and your agents will keep their place here.</p>
              <Copyable text={command} />
            </>
          )}
      </Empty>
    </div>
  );
}

/** The thread that the address asks for, unless it has been erased since. */
function askedFor(visit: Visit): Promise<Thread | undefined> | undefined {
  const { thread } = visit.query;
  if (!thread) return undefined;
  return threadOf({ ...visit, thread_id: thread }).catch((error) =>
    error instanceof Failure && error.code === "not_found" ? undefined : Promise.reject(error)
  );
}

/** Now: the one thread to go on with, and little else. */
export const nowView: View = async (visit) => {
  const { invoke, now } = visit;
  const { suggestions, open_count, due_reminders, dropped_work, stale_thread } = await invoke("get_now", { limit: 12 });
  const ranked = suggestions.map(({ thread }) => thread);
  const lead = await askedFor(visit) ?? ranked[0];
  const at = ranked.findIndex(({ id }) => id === lead?.id);
  const others = ranked.filter(({ id }) => id !== lead?.id).slice(0, MOST_OTHERS);
  const body = (
    <div class="columns">
      <header class="page-heading">
        <h1>Now</h1>
        <Capture />
      </header>
      <div class="now">
        {lead
          ? <Lead thread={lead} next={ranked[at + 1] ?? others[0]} now={now} />
          : <NothingWaiting resting={open_count} origin={visit.origin} />}
        {others.length > 0 && (
          <Group title="Also open">
            <ThreadList rows={others.map(rowOf)} most={MOST_OTHERS} now={now} />
            {open_count > MOST_OTHERS + 1 && <a class="onward" href="/ui/work">The rest can wait in My work</a>}
          </Group>
        )}
      </div>
      <div class="rail">
        <DueReminders reminders={due_reminders} now={now} />
        {dropped_work.length > 0 && (
          <Group title="Dropped work">{dropped_work.map((work) => <Dropped work={work} now={now} />)}</Group>
        )}
        {stale_thread && <StillRelevant thread={stale_thread} now={now} />}
      </div>
    </div>
  );
  // Updates keep this thread in front, whatever agents do meanwhile.
  return { title: "Now", section: "now", live: nowPath(lead?.id), body };
};
