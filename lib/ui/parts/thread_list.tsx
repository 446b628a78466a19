import { clip } from "../../base/text.ts";
import { age } from "../../base/time.ts";
import type { ThreadRow } from "../../hub/thread.ts";
import { STATE_LABELS } from "../labels.ts";
import { threadPath } from "../paths.ts";
import type { Html } from "../visit.ts";
import { Icon } from "./icon.tsx";

/** A thread in a list. Its second line is `detail`, or else its Resume cue. */
export type ListedThread = ThreadRow & { detail?: string };

/** Marks a thread that disagrees with its source issue. */
export function ConflictMark({ source_state }: { source_state?: string }): Html | null {
  if (source_state !== "conflict") return null;
  return (
    <span class="badge">
      <Icon name="fork" />Source conflict
    </span>
  );
}

/** How long ago something was. */
export function Age({ of, now }: { of: string; now: Date }): Html {
  return <time datetime={of}>{age(of, now)}</time>;
}

function Row({ row, now }: { row: ListedThread; now: Date }): Html {
  const state = row.paused ? "paused" : row.status === "open" ? "active" : row.status;
  const detail = row.detail ?? row.resume_step;
  return (
    <li data-key={row.thread_id}>
      <a class="row" href={threadPath(row.thread_id)}>
        <Icon name={state} label={STATE_LABELS[state]} />
        <span class="row-title">
          <span class="clamped" dir="auto">{row.title}</span>
          <ConflictMark source_state={row.source_state} />
        </span>
        {detail && <span class="row-detail" dir="auto">{clip(detail, 160).replaceAll("`", "")}</span>}
        <span class="row-facts">
          <span>{row.project_slug}</span>
          <Age of={row.updated_at} now={now} />
        </span>
      </a>
    </li>
  );
}

/** Threads as rows. Live updates keep their order, and add rows at the end up to `most`. */
export function ThreadList({ rows, most, now }: { rows: ListedThread[]; most: number; now: Date }): Html {
  return <ul class="rows" data-steady={most}>{rows.map((row) => <Row row={row} now={now} />)}</ul>;
}
