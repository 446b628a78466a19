import type { Failure } from "../../base/failure.ts";
import { asText } from "../forms.ts";
import { FIELD_LABELS, TYPED_LABELS } from "../labels.ts";
import { phrase } from "../markdown.ts";
import { ChangedMeanwhile, fingerprint } from "../overwrite.ts";
import { Form, Labelled } from "../parts/controls.tsx";
import { Brand } from "../parts/frame.tsx";
import { ownPath } from "../paths.ts";
import type { Html, Page, Submission } from "../visit.ts";

/** What may hold a secret, and so is never repeated. */
const SECRETS = ["token", "webhook_secret", "url", "repo"];

/** An operation's message, with its arguments called as the page calls them. */
function inPlainWords({ message, code, details }: Failure): string {
  if (code === "conflict" && details.revision) return "The thread was changed a moment ago. Reload, and look again.";
  return message
    .replace(/^Cannot run \w+: (?:values\.)?(\w+)[.\d]*:/, (_, name) => `Cannot save ${TYPED_LABELS[name] ?? name}:`)
    .replace("due_at_iso", "the time");
}

/** The part that the script shows inside the form that was sent. */
function Problem({ failure, from, action }: { failure: Failure; from: string; action?: string }): Html {
  const [replace, keep] = action?.endsWith("/undo")
    ? ["Undo it anyway", "Leave it"]
    : ["Replace it with mine", "Keep theirs"];
  return (
    <div class="problem callout stack" role="alert">
      <p>{phrase(inPlainWords(failure))}</p>
      {failure instanceof ChangedMeanwhile && (
        <>
          {failure.names.map((name) => (
            <div>
              <p>{FIELD_LABELS[name]} is now:</p>
              <pre class="verbatim" dir="auto">{asText(failure.thread[name]) || "(empty)"}</pre>
            </div>
          ))}
          <div class="buttons">
            <button type="submit" class="button" name="overwrite" value={fingerprint(failure.thread, failure.names)}>
              {replace}
            </button>
            <a class="button" href={from} data-discard>{keep}</a>
          </div>
        </>
      )}
    </div>
  );
}

function Retry({ failure, from, action, values = {} }: Submission & { failure: Failure; from: string }): Html {
  const typed = Object.keys(values).filter((name) => Object.hasOwn(TYPED_LABELS, name));
  const hidden = Object.entries(values).filter(([name]) => !typed.includes(name) && name !== "overwrite");
  return (
    <Form action={action} values={{ ...Object.fromEntries(hidden), from }}>
      {typed.map((name) => (
        <Labelled label={TYPED_LABELS[name]!}>
          <textarea name={name} rows={3} dir="auto">{values[name]}</textarea>
        </Labelled>
      ))}
      <Problem failure={failure} from={from} action={action} />
      {failure.code === "unauthorized" && (
        <p>
          <a href="/ui/sign-in" target="_blank">Sign in in a new tab</a>, then try again here.
        </p>
      )}
      {!(failure instanceof ChangedMeanwhile) && <button type="submit" class="button primary">Try again</button>}
    </Form>
  );
}

/** Says what went wrong. What a form had `sent` is shown again, so that no typing is lost. */
export function problemPage(
  failure: Failure,
  referrer: string | undefined,
  sent?: Submission,
): Page {
  const title = sent ? "Not saved yet" : failure.code === "not_found" ? "Nothing is here" : "That did not work";
  const from = ownPath(sent?.values?.from ?? referrer);
  const repeatable = sent && !SECRETS.some((name) => sent.values?.[name]);
  const body = (
    <>
      <Brand />
      <div class="card stack">
        <h1>{title}</h1>
        {repeatable ? <Retry failure={failure} from={from} {...sent} /> : <Problem failure={failure} from={from} />}
        <a class="button" href={sent ? from : "/ui/"}>{sent ? "Go back" : "Go to Now"}</a>
      </div>
    </>
  );
  return { title, body };
}
