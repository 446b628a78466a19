import type { Overview } from "../../hub/operations/overview.ts";
import { numeral } from "../labels.ts";
import { Empty, Group } from "../parts/layout.tsx";
import { ThreadList } from "../parts/thread_list.tsx";
import type { Html, View } from "../visit.ts";

const WEEKS = 8;
const MOST_ROWS = 20;
/** The height of the tallest bar, in pixels. */
const TALLEST = 96;

const dayAndMonth = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

function Chart({ weeks }: Pick<Overview, "weeks">): Html {
  const most = Math.max(1, ...weeks.map(({ done }) => done));
  return (
    <ol class="chart" aria-label="Threads finished, by the first day of each week">
      {weeks.map(({ start, done }) => (
        <li>
          <span class={done ? "figure" : "unseen"}>{numeral(done)}</span>
          <svg class="bar" height={Math.max(3, Math.round(TALLEST * done / most))} aria-hidden="true"></svg>
          <time datetime={start}>{dayAndMonth.format(new Date(start))}</time>
        </li>
      ))}
    </ol>
  );
}

/** Progress: what was finished. It counts nothing that was not. */
export const progressView: View = async ({ invoke, now, here }) => {
  const { weeks, recently_done, counts } = await invoke("get_overview", { weeks: WEEKS, limit: MOST_ROWS });
  const lately = weeks.reduce((sum, { done }) => sum + done, 0);
  const rows = recently_done.map((row) => ({ ...row, updated_at: row.finished_at ?? row.updated_at }));
  const body = (
    <div class="narrow">
      <header class="page-heading">
        <h1>Progress</h1>
      </header>
      {lately > 0 && (
        <section class="card tally">
          <h2>
            <strong>{numeral(lately)}</strong> finished in the last {WEEKS} weeks
          </h2>
          <Chart weeks={weeks} />
        </section>
      )}
      {rows.length
        ? (
          <Group title="Recently finished">
            <ThreadList rows={rows} most={MOST_ROWS} now={now} />
            {counts.done > MOST_ROWS && <a class="onward" href="/ui/work?status=finished">Everything you finished</a>}
          </Group>
        )
        : (
          <div class="card">
            <Empty title="Finished work gathers here">
              <p>There is no target and no hurry.</p>
            </Empty>
          </div>
        )}
    </div>
  );
  return { title: "Progress", section: "progress", live: here, body };
};
