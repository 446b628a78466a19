import type { Child } from "hono/jsx";
import type { Thread } from "../../hub/thread.ts";
import { asText } from "../forms.ts";
import { FIELD_LABELS, type FieldName } from "../labels.ts";
import { fingerprint } from "../overwrite.ts";
import { threadPath } from "../paths.ts";
import type { Html } from "../visit.ts";
import { Form, SaveOrCancel } from "./controls.tsx";
import { Icon } from "./icon.tsx";

interface EditableProps {
  thread: Thread;
  name: FieldName;
  /** Takes the place of the usual box for text. */
  control?: Child;
  children?: Child;
}

/** A field's value, which its pencil (or, with script, a click on it) turns into a form. */
export function Editable({ thread, name, control, children }: EditableProps): Html {
  const label = FIELD_LABELS[name];
  const value = thread[name];
  const oneLine = name === "title" || name === "project_slug";
  return (
    <div class="editable" data-key={name}>
      <div class="value" dir="auto">{children}</div>
      <details>
        <summary class="button quiet small" aria-label={`Edit ${label}`}>
          <Icon name="edit" />
        </summary>
        <Form
          action={threadPath(thread.id, "edit")}
          values={{ seen: fingerprint(thread, [name]) }}
          draft={`${thread.id} ${name}`}
        >
          {control ?? (oneLine
            ? <input name={name} aria-label={label} value={asText(value).replace(/\s+/g, " ")} dir="auto" required />
            : <textarea name={name} aria-label={label} rows={3} dir="auto">{asText(value)}</textarea>)}
          {Array.isArray(value) && <p class="hint">One to a line.</p>}
          <SaveOrCancel />
        </Form>
      </details>
    </div>
  );
}
