import { counted } from "../../base/text.ts";
import { age } from "../../base/time.ts";
import type { HeldView, InboxStatus } from "../../forge/overview.ts";
import { numeral } from "../labels.ts";
import { phrase } from "../markdown.ts";
import { ISSUE_SYNC, threadPath } from "../paths.ts";
import type { Html } from "../visit.ts";
import { Press } from "./controls.tsx";
import { Item, Panel } from "./settings_page.tsx";
import { ConflictMark } from "./thread_list.tsx";

const MOST_HELD = 10;

const OUTCOMES = {
  imported: "Imported",
  refreshed: "Refreshed",
  unchanged: "Unchanged",
  needs_review: "Needs review",
  skipped: "Skipped",
} as const;

interface StatusProps {
  status: InboxStatus;
  now: Date;
}

/** The last poll with its counts and errors, and the button that imports at once. */
export function LastImport({ status: { last_run: last, notice, errors }, now }: StatusProps): Html {
  const next = last?.next_at && last.next_at > now.toISOString() ? `The next is ${age(last.next_at, now)}.` : "";
  return (
    <Panel title="Inbox">
      <Item name={last ? `Last poll ${age(last.at, now)}` : "No poll yet"} about={notice ? phrase(notice) : next}>
        <Press action={`${ISSUE_SYNC}/import`}>Import issue inbox</Press>
      </Item>
      {last && (
        <dl class="counts">
          {Object.entries(OUTCOMES).map(([outcome, label]) => (
            <div>
              <dt>{label}</dt>
              <dd>{numeral(last.counts[outcome as keyof typeof OUTCOMES])}</dd>
            </div>
          ))}
        </dl>
      )}
      {last?.truncated && <p class="hint">A repository has more open issues than one poll reads.</p>}
      {errors.map(({ repo, message }) => <Item name={repo} about={phrase(message)} />)}
    </Panel>
  );
}

function Held(
  { held: { id, title, url, author, body, labels, message, held_at }, now }: { held: HeldView; now: Date },
): Html {
  // Shown as it was typed, since rendered Markdown could hide text that an agent would be given.
  return (
    <div class="stack" data-key={id}>
      <div>
        <p class="item-name" dir="auto">
          <a href={url} rel="noreferrer">{title}</a>
        </p>
        <p class="hint">
          By {author ?? "a deleted account"}, held {age(held_at, now)}. {phrase(message)}
          {labels.length > 0 && ` Labels: ${labels.join(", ")}.`}
        </p>
      </div>
      <pre class="verbatim" dir="auto">{body}</pre>
      <div class="buttons">
        <Press action={`${ISSUE_SYNC}/review`} values={{ held: id, accept: "yes" }} class="button small">Accept</Press>
        <Press action={`${ISSUE_SYNC}/review`} values={{ held: id }} class="button small">Reject</Press>
      </div>
    </div>
  );
}

/** All that waits for the owner: conflicts, held issues and skipped authors. */
export function Waiting({ status: { conflicts, held, held_total, skipped_authors }, now }: StatusProps): Html {
  const more = held_total > MOST_HELD ? ` These are the oldest ${MOST_HELD} of ${numeral(held_total)}.` : "";
  return (
    <>
      {conflicts.length > 0 && (
        <Panel title="Changed on both sides">
          {conflicts.map(({ thread_id, title }) => (
            <Item
              name={
                <>
                  {title} <ConflictMark source_state="conflict" />
                </>
              }
            >
              <a class="button small" href={threadPath(thread_id, "source")}>Compare</a>
            </Item>
          ))}
        </Panel>
      )}
      {held.length > 0 && (
        <Panel title="Held for review" about={`No thread or agent sees this text until you accept it.${more}`}>
          {held.slice(0, MOST_HELD).map((one) => <Held held={one} now={now} />)}
        </Panel>
      )}
      {skipped_authors.length > 0 && (
        <Panel title="Skipped authors" about="They opened [ADHD] issues, but are not among the Inbox authors.">
          {skipped_authors.map(({ login, allow, issues }) => (
            <div data-key={allow}>
              <Item name={login} about={counted(issues, "issue")}>
                <Press action={`${ISSUE_SYNC}/allow`} values={{ login: allow }} class="button small">
                  Allow {login}
                </Press>
              </Item>
            </div>
          ))}
        </Panel>
      )}
    </>
  );
}
