import { age } from "../../base/time.ts";
import type { Reminder } from "../../hub/reminders.ts";
import { settlingOf } from "../actions/reminders.ts";
import { threadPath } from "../paths.ts";
import type { Html } from "../visit.ts";
import { Form, Labelled, Press, SaveOrCancel, Select } from "./controls.tsx";
import { Icon } from "./icon.tsx";
import { Group } from "./layout.tsx";

const KINDS: Record<Reminder["kind"], string> = {
  once: "Once",
  daily: "Every day",
  session: "Every agent session",
  random: "Now and then",
};

function Reminders({ reminders, now, how }: { reminders: Reminder[]; now: Date; how: "acknowledge" | "cancel" }): Html {
  return (
    <ul class="reminders">
      {reminders.map(({ id, message, kind, due_at, thread_id }) => (
        <li data-key={id}>
          <Icon name="bell" />
          <div>
            <p dir="auto">{thread_id && how !== "cancel" ? <a href={threadPath(thread_id)}>{message}</a> : message}</p>
            <p class="hint">{kind === "once" ? age(due_at, now) : KINDS[kind]}</p>
          </div>
          <Press {...settlingOf(id, how)} class="button quiet small" label={`Clear the reminder: ${message}`}>
            <Icon name={how === "cancel" ? "close" : "check"} />
          </Press>
        </li>
      ))}
    </ul>
  );
}

/** The reminders that are due, if any. */
export function DueReminders(props: { reminders: Reminder[]; now: Date }): Html | null {
  if (!props.reminders.length) return null;
  return (
    <Group title="Reminders">
      <Reminders {...props} how="acknowledge" />
    </Group>
  );
}

/** A thread's reminders, and the form that adds one. */
export function ThreadReminders(
  { thread_id, ...props }: { thread_id: string; reminders: Reminder[]; now: Date },
): Html {
  return (
    <Group title="Reminders">
      {props.reminders.length > 0 && <Reminders {...props} how="cancel" />}
      <details class="fold">
        <summary class="button small">
          <Icon name="plus" />Add a reminder
        </summary>
        <Form action={threadPath(thread_id, "remind")} draft={`${thread_id} reminder`}>
          <Labelled label="Remind me to">
            <input name="message" required />
          </Labelled>
          <Labelled label="When" hint="Such as 2h, 15:30, 3d or 2027-03-01.">
            <input name="due_at_iso" value="tomorrow 9am" />
          </Labelled>
          <Labelled label="How often">
            <Select name="kind" options={Object.entries(KINDS)} chosen="once" />
          </Labelled>
          <SaveOrCancel save="Set reminder" />
        </Form>
      </details>
    </Group>
  );
}
