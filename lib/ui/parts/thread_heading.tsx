import type { Child } from "hono/jsx";
import { stateOf, type Thread } from "../../hub/thread.ts";
import { STATE_LABELS } from "../labels.ts";
import { fingerprint } from "../overwrite.ts";
import { projectPath, threadPath } from "../paths.ts";
import { resumePrompt } from "../../hub/resume_prompt.ts";
import type { Html } from "../visit.ts";
import { Form, Labelled, Press, SaveOrCancel } from "./controls.tsx";
import { Icon } from "./icon.tsx";
import { Age, ConflictMark } from "./thread_list.tsx";

/** The line above a thread's title: its state, project and age. */
export function ThreadFacts({ thread, now }: { thread: Thread; now: Date }): Html {
  const state = stateOf(thread);
  const since = thread.finished_at ?? (state === "paused" ? thread.paused_at! : thread.updated_at);
  return (
    <p class="facts">
      <span class="state">
        <Icon name={state} />
        {STATE_LABELS[state]}
      </span>
      <Age of={since} now={now} />
      <a href={projectPath(thread.project_slug)}>{thread.project_slug}</a>
      {thread.source_state === "conflict" && (
        <a href={threadPath(thread.id, "source")}>
          <ConflictMark source_state={thread.source_state} />
        </a>
      )}
    </p>
  );
}

function Pause({ thread }: { thread: Thread }): Html {
  return (
    <details class="unfolding">
      <summary class="button" data-shortcut="p">
        <Icon name="pause" />Pause
      </summary>
      <Form
        action={threadPath(thread.id, "pause")}
        values={{ seen: fingerprint(thread, ["resume_step"]) }}
        draft={`${thread.id} pause`}
      >
        <Labelled label="What is the first thing to do when you come back?">
          <textarea name="resume_step" rows={2} dir="auto" required>{thread.resume_step}</textarea>
        </Labelled>
        <SaveOrCancel save="Save and pause" />
      </Form>
    </details>
  );
}

/** What can be done with a thread. `afterDone` is the page to go on to. */
export function ThreadButtons(
  { thread, afterDone, children }: { thread: Thread; afterDone?: string; children?: Child },
): Html {
  const state = stateOf(thread);
  return (
    <div class="buttons thread-buttons">
      {!thread.finished_at && (
        <a
          class="button primary"
          href={threadPath(thread.id, "prompt")}
          data-copy={resumePrompt(thread)}
          data-shortcut="y"
        >
          <Icon name="copy" />Copy a resume prompt
        </a>
      )}
      {state === "active" ? <Pause thread={thread} /> : (
        <Press action={threadPath(thread.id, "resume")} shortcut="p">
          <Icon name="play" />
          {thread.finished_at ? "Reopen" : state === "blocked" ? "Unblock" : "Resume"}
        </Press>
      )}
      {!thread.finished_at && (
        <Press action={threadPath(thread.id, "done")} values={{ to: afterDone }} shortcut="d">
          <Icon name="check" />Done
        </Press>
      )}
      {children}
    </div>
  );
}
