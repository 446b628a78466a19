import type { FieldComparison } from "../../forge/merge.ts";
import { asText } from "../forms.ts";
import { FIELD_LABELS } from "../labels.ts";
import { phrase } from "../markdown.ts";
import { Form, Labelled, Press, SaveOrCancel } from "../parts/controls.tsx";
import { Empty } from "../parts/layout.tsx";
import { threadSubpage } from "../parts/thread_subpage.tsx";
import { threadPath } from "../paths.ts";
import { type Html, threadOf, type View } from "../visit.ts";

const STATES = {
  conflict: "Changed on both sides",
  forge_changed: "Changed on the forge",
  hub_changed: "Changed on the Hub, and stays as it is",
  same: "",
};

function Comparison({ field, state, previous, hub, forge }: FieldComparison): Html {
  return (
    <section class="comparison">
      <h2>
        {FIELD_LABELS[field]} <span class="hint">{STATES[state]}</span>
      </h2>
      <dl class="card">
        {Object.entries({ Previous: previous, Hub: hub, Forge: forge }).map(([side, value]) => (
          <div class={asText(value) === asText(previous) ? "unchanged" : undefined}>
            <dt>{side}</dt>
            <dd dir="auto">
              {!value.length
                ? <span class="unset">Empty</span>
                : Array.isArray(value)
                ? <ul>{value.map((step) => <li>{phrase(step)}</li>)}</ul>
                : phrase(value)}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** Refresh from source issue: the three versions of each field that differs, and the three ways to settle them. */
export const sourceView: View = async (visit) => {
  const preview = await visit.invoke("preview_source_refresh", { thread_id: visit.thread_id });
  const { thread_id, version, revision, untrusted, forge_error, url, open } = preview;
  const thread = await threadOf(visit);
  const differing = preview.fields.filter(({ state }) => state !== "same");
  const incoming = differing.filter(({ state }) => state !== "hub_changed");
  const choosing = (choice: string) => ({
    action: threadPath(thread_id, "source"),
    values: { choice, version, revision: String(revision) },
  });
  return threadSubpage(
    thread,
    "Refresh from source issue",
    <>
      <p class="hint">
        Nothing changes until you choose, and <a href={url} rel="noreferrer">the issue</a>
        {open === false && ", which is closed,"} is never edited.
      </p>
      {forge_error && <p class="callout">{forge_error} The forge's values below are those of the last import.</p>}
      {untrusted && (
        <div class="callout stack">
          <p>{untrusted.message} Read all of it before you use it.</p>
          <pre class="verbatim">{untrusted.body}</pre>
        </div>
      )}
      {!incoming.length && (
        <div class="card">
          <Empty title="The issue has no new values for this thread" />
        </div>
      )}
      {differing.map((row) => <Comparison {...row} />)}
      <div class="buttons choices">
        <Press {...choosing("forge")}>Use forge version</Press>
        <Press {...choosing("hub")}>Keep Hub version</Press>
        {incoming.length > 0 && (
          <details class="unfolding">
            <summary class="button">Merge/edit manually</summary>
            <Form {...choosing("manual")} draft={`${thread_id} merge ${version}`}>
              {incoming.map(({ field, state, hub, forge }) => (
                <Labelled label={FIELD_LABELS[field]} hint={Array.isArray(hub) && "One to a line."}>
                  <textarea name={field} rows={3} dir="auto">{asText(state === "conflict" ? hub : forge)}</textarea>
                </Labelled>
              ))}
              <SaveOrCancel save="Save the merge" />
            </Form>
          </details>
        )}
      </div>
    </>,
  );
};
