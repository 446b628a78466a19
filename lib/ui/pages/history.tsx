import { clip } from "../../base/text.ts";
import type { Change } from "../../hub/history.ts";
import { undoOf } from "../actions/undoable.ts";
import { FIELD_LABELS, type FieldName, fieldsAmong } from "../labels.ts";
import { phrase } from "../markdown.ts";
import { Press } from "../parts/controls.tsx";
import { Entry } from "../parts/entry.tsx";
import { pageOf, Pager } from "../parts/layout.tsx";
import { threadPage } from "../parts/thread_page.tsx";
import { type Html, threadOf, type View } from "../visit.ts";

const PAGE_SIZE = 20;

const ACTIONS: Partial<Record<string, string>> = {
  create: "Started",
  checkpoint: "Checkpoint",
  pause: "Paused",
  edit: "Edited",
  done: "Done",
  dismissed: "Let go",
  undo: "Undone",
  keep: "Kept",
  snooze: "Snoozed",
  shelve: "Shelved",
  refresh: "Refreshed from the issue",
};

/** What one side of a change has, and the other lacks. */
function only(side: Change["after"], other: Change["after"], name: FieldName): string[] {
  const [value, otherValue] = [side[name], other[name]];
  if (Array.isArray(value)) return value.filter((item) => !otherValue?.includes(item));
  return !value ? [] : name === "paused_at" || name === "snoozed_until" ? ["Yes"] : [value];
}

function Differences({ before, after }: Change): Html {
  return (
    <dl class="differences">
      {fieldsAmong(Object.keys(after)).map((name) => {
        const [removed, added] = [only(before, after, name), only(after, before, name)];
        return (
          <div>
            <dt>{FIELD_LABELS[name]}</dt>
            <dd dir="auto">
              {removed.map((text) => <del>{phrase(clip(text, 600))}</del>)}
              {added.map((text) => <ins>{phrase(clip(text, 600))}</ins>)}
              {!removed.length && !added.length && "Reordered"}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** A thread's changes, each of which can be undone. */
export const historyView: View = async (visit) => {
  const thread = await threadOf(visit);
  const { items, total } = await visit.invoke("get_history", { thread_id: thread.id, ...pageOf(visit, PAGE_SIZE) });
  const by = ({ action, source_tool }: Change) => (
    <>
      <strong>{ACTIONS[action] ?? action}</strong>
      {source_tool && <span>{source_tool}</span>}
    </>
  );
  return threadPage(visit, thread, "history", () => (
    <>
      <ol class="timeline history">
        {items.map((change) => (
          <Entry id={change.id} by={by(change)} at={change.created_at} now={visit.now}>
            <Differences {...change} />
            {change.action !== "create" && <Press {...undoOf(change)} class="button small">Undo</Press>}
          </Entry>
        ))}
      </ol>
      <Pager visit={visit} limit={PAGE_SIZE} total={total} />
    </>
  ));
};
