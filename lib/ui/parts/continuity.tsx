import type { Child } from "hono/jsx";
import { clip } from "../../base/text.ts";
import type { Thread } from "../../hub/thread.ts";
import { FIELD_LABELS } from "../labels.ts";
import { phrase } from "../markdown.ts";
import { threadPath } from "../paths.ts";
import type { Html } from "../visit.ts";
import { Press } from "./controls.tsx";
import { Editable } from "./editable.tsx";
import { Icon } from "./icon.tsx";

const PROMPTS = {
  resume_step: "What is the first small thing to do?",
  blocked_reason: "Nothing is in the way.",
  goal: "What does done look like?",
  focus: "What is being worked on?",
  next_steps: "No steps are listed.",
};

const BRIEF_STEPS = 4;

function Steps({ thread, most }: { thread: Thread; most: number }): Html {
  const more = thread.next_steps.length - most;
  return (
    <ul class="steps">
      {thread.next_steps.slice(0, most).map((step) => (
        <li data-key={step}>
          <Press
            action={threadPath(thread.id, "tick")}
            values={{ step }}
            class="tick"
            label={`Tick: ${clip(step, 80)}`}
          >
            <Icon name="check" />
          </Press>
          <span class="clamped">{phrase(step)}</span>
        </li>
      ))}
      {more > 0 && (
        <li class="more">
          <a href={threadPath(thread.id)}>and {more} more</a>
        </li>
      )}
    </ul>
  );
}

/** The continuity card: Resume first, then Goal, Focus and Next. A `brief` one leaves out empty parts and later steps. */
export function Continuity({ thread, brief }: { thread: Thread; brief?: boolean }): Html {
  function valueOf(name: keyof typeof PROMPTS): Child {
    if (!thread[name].length) return <span class="unset">{PROMPTS[name]}</span>;
    if (name === "next_steps") return <Steps thread={thread} most={brief ? BRIEF_STEPS : Infinity} />;
    return <span class="clamped">{phrase(thread[name])}</span>;
  }
  // Now asks for a Resume cue only when nothing else says what comes next.
  const asksForCue = !thread.next_steps.length && !thread.focus;
  const always = (name: string) => brief ? name === "resume_step" && asksForCue : name !== "blocked_reason";
  const names = (Object.keys(PROMPTS) as (keyof typeof PROMPTS)[]).filter((name) =>
    thread[name].length || always(name)
  );
  return (
    <dl class="continuity">
      {names.map((name) => (
        <div class={name === "resume_step" ? "cue" : "part"} data-key={name}>
          <dt>{FIELD_LABELS[name]}</dt>
          <dd>
            <Editable thread={thread} name={name}>{valueOf(name)}</Editable>
          </dd>
        </div>
      ))}
    </dl>
  );
}
