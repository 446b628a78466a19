import type { Child } from "hono/jsx";
import type { Html, Submission, Values } from "../visit.ts";
import { Icon } from "./icon.tsx";

/** Values that a form sends without showing them. */
export function Hidden({ values = {} }: { values?: Values }): Html {
  const set = Object.entries(values).filter(([, value]) => value !== undefined);
  return <>{set.map(([name, value]) => <input type="hidden" name={name} value={value} />)}</>;
}

interface FormProps extends Submission {
  /** Names the draft, which the browser keeps until the form is saved or cancelled. */
  draft?: string;
  class?: string;
  children?: Child;
}

/** A form that changes something. */
export function Form({ action, values, draft, class: look = "stack", children }: FormProps): Html {
  return (
    <form method="post" action={action} class={look} data-draft={draft} autocomplete="off">
      <Hidden values={values} />
      {children}
    </form>
  );
}

interface PressProps extends Submission {
  class?: string;
  /** Its name, when what it shows does not say enough. */
  label?: string;
  shortcut?: string;
  children?: Child;
}

/** A button that changes something with one press. */
export function Press({ class: look = "button", label, shortcut, children, ...submission }: PressProps): Html {
  return (
    <Form {...submission} class="press">
      <button type="submit" class={look} aria-label={label} data-shortcut={shortcut}>{children}</button>
    </Form>
  );
}

/** The button that ends a form, and any beside it. */
export function Save({ label = "Save", children }: { label?: string; children?: Child }): Html {
  return (
    <div class="buttons">
      <button type="submit" class="button primary">{label}</button>
      {children}
    </div>
  );
}

/** The buttons that end a form which was folded open. */
export function SaveOrCancel({ save }: { save?: string }): Html {
  return (
    <Save label={save}>
      <button type="reset" class="button quiet">Cancel</button>
    </Save>
  );
}

/** A control with its label above and a hint below. */
export function Labelled({ label, hint, children }: { label: string; hint?: Child; children?: Child }): Html {
  return (
    <div class="labelled">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}

/** A choice among options, given as value and label. */
export function Select({ name, options, chosen }: { name: string; options: string[][]; chosen?: string }): Html {
  return (
    <select name={name}>
      {options.map(([value, label = value]) => <option value={value} selected={value === chosen}>{label}</option>)}
    </select>
  );
}

/** The one line that adds a thread for later. */
export function Capture({ project }: { project?: string }): Html {
  return (
    <Form action="/ui/threads" values={{ project }} draft={`capture ${project ?? ""}`} class="line">
      <Icon name="plus" />
      <input
        id="capture"
        name="title"
        aria-label="Capture"
        placeholder="Capture a thought for later"
        data-shortcut="c"
        required
      />
      <button type="submit" class="button small">Add</button>
    </Form>
  );
}

/** A command, with a button that copies it. */
export function Copyable({ text }: { text: string }): Html {
  return (
    <div class="copyable">
      <code>{text}</code>
      <button type="button" class="button small scripted" data-copy={text}>
        <Icon name="copy" />Copy
      </button>
    </div>
  );
}
