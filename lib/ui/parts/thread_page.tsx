import type { Child } from "hono/jsx";
import { clip } from "../../base/text.ts";
import { age } from "../../base/time.ts";
import type { SourceView } from "../../forge/overview.ts";
import { ENERGIES, type Thread } from "../../hub/thread.ts";
import { threadPath } from "../paths.ts";
import type { Html, Page, Visit } from "../visit.ts";
import { Press } from "./controls.tsx";
import { Editable } from "./editable.tsx";
import { Group, Tabs } from "./layout.tsx";
import { ThreadReminders } from "./reminders.tsx";
import { ThreadButtons, ThreadFacts } from "./thread_heading.tsx";

function Detail({ label, children }: { label: string; children?: Child }): Html {
  return (
    <div data-key={label}>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Details({ thread, now }: { thread: Thread; now: Date }): Html {
  const energyName = (energy: string) => energy === "unknown" ? "Not set" : energy[0]!.toUpperCase() + energy.slice(1);
  const energies = (
    <select name="energy" aria-label="Energy">
      {ENERGIES.map((level) => <option value={level} selected={level === thread.energy}>{energyName(level)}</option>)}
    </select>
  );
  const place = { Agent: thread.source_tool, Branch: thread.branch, Machine: thread.machine };
  return (
    <dl class="details">
      <Detail label="Project">
        <Editable thread={thread} name="project_slug">{thread.project_slug}</Editable>
      </Detail>
      <Detail label="Energy">
        <Editable thread={thread} name="energy" control={energies}>{energyName(thread.energy)}</Editable>
      </Detail>
      {!thread.blocked_reason && !thread.finished_at && (
        <Detail label="Blocker">
          <Editable thread={thread} name="blocked_reason">None</Editable>
        </Detail>
      )}
      {Object.entries(place).map(([label, value]) => value && <Detail label={label}>{value}</Detail>)}
      <Detail label="Started">{age(thread.created_at, now)}</Detail>
      {isSnoozed(thread, now) && <Detail label="Wakes">{age(thread.snoozed_until!, now)}</Detail>}
    </dl>
  );
}

function isSnoozed({ snoozed_until }: Thread, now: Date): boolean {
  return (snoozed_until ?? "") > now.toISOString();
}

/** The host, and the end of the path, which says most. */
function shortAddress(address: string): string {
  return clip(address.replace(/^\w+:\/\//, "").replace(/(?<=^[^/]+\/).+(?=(?:\/[^/]+){2}$)/, "…"), 60);
}

function Links({ thread }: { thread: Thread }): Html {
  // An imported file may hold any text here.
  const link = (address: string) =>
    /^https?:\/\//i.test(address) ? <a href={address} rel="noreferrer">{shortAddress(address)}</a> : address;
  return (
    <Editable thread={thread} name="links">
      {thread.links.length
        ? <ul class="links">{thread.links.map((address) => <li>{link(address)}</li>)}</ul>
        : <span class="unset">Add a link</span>}
    </Editable>
  );
}

function Source({ thread, source, held, now }: SourceView & { thread: Thread; now: Date }): Html | null {
  if (!source) return null;
  return (
    <Group title="Source issue">
      <p>
        <a href={source.url} rel="noreferrer">{source.repository.split("/").slice(-2).join("/")}#{source.number}</a>
      </p>
      <p class="hint">By {source.author}, imported {age(source.imported_at, now)}.</p>
      {held && <p class="hint">An edit of it waits for your review.</p>}
      <a class="button small" href={threadPath(thread.id, "source")}>Refresh from source issue</a>
    </Group>
  );
}

/** A thread's page, with one of its two tabs showing what `content` gives. */
export async function threadPage(
  { invoke, now, here }: Visit,
  thread: Thread,
  tab: "" | "history",
  content: (origin: SourceView) => Html,
): Promise<Page> {
  const origin = await invoke("get_thread_source", { thread_id: thread.id });
  const reminders = await invoke("list_reminders", { thread_id: thread.id });
  const tabs = ([["", "Notes & context"], ["history", "History"]] as const)
    .map(([below, label]) => ({ label, href: threadPath(thread.id, below), current: below === tab }));
  const body = (
    <div class="columns">
      <div class="thread">
        <header class="thread-heading">
          <ThreadFacts thread={thread} now={now} />
          <Editable thread={thread} name="title">
            <h1>{thread.title}</h1>
          </Editable>
          <ThreadButtons thread={thread} />
        </header>
        {thread.source_state === "conflict" && (
          <p class="callout">
            This thread and its issue were both changed. Nothing was overwritten.{" "}
            <a href={threadPath(thread.id, "source")}>Compare and choose</a>
          </p>
        )}
        <Tabs label="Thread" tabs={tabs} />
        {content(origin)}
      </div>
      <div class="rail">
        <Group title="Details">
          <Details thread={thread} now={now} />
        </Group>
        <Source thread={thread} now={now} {...origin} />
        {!thread.finished_at && <ThreadReminders thread_id={thread.id} reminders={reminders.items} now={now} />}
        <Group title="Links">
          <Links thread={thread} />
        </Group>
        {!thread.finished_at && (
          <Group title="Not now">
            <div class="buttons">
              {isSnoozed(thread, now)
                ? <Press action={threadPath(thread.id, "keep")} class="button small">Wake it now</Press>
                : <Press action={threadPath(thread.id, "snooze")} class="button small">Snooze a week</Press>}
              <Press action={threadPath(thread.id, "dismiss")} class="button small">Let go</Press>
            </div>
          </Group>
        )}
      </div>
    </div>
  );
  return { title: thread.title, section: "work", live: here, body };
}
