import type { ProjectRow } from "../../hub/operations/projects.ts";
import { rowOf, type State, type Thread, UNFINISHED } from "../../hub/thread.ts";
import { Capture, Form, Labelled, SaveOrCancel } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { Empty, Group, pageOf, Pager, type Tab, Tabs } from "../parts/layout.tsx";
import { type ListedThread, ThreadList } from "../parts/thread_list.tsx";
import { projectPath, withQuery } from "../paths.ts";
import type { Html, View, Visit } from "../visit.ts";

const PAGE_SIZE = 25;
const MOST_HITS = 30;
const MOST_PROJECTS = 8;

const FILTERS = [
  { status: "unfinished", label: "To do", states: UNFINISHED },
  { status: "active", label: "Open", states: ["active"] },
  { status: "paused", label: "Paused", states: ["paused"] },
  { status: "blocked", label: "Blocked", states: ["blocked"] },
  { status: "finished", label: "Finished", states: ["done", "dismissed"] },
] as const;

function total(counts: Record<State, number>, states: readonly State[]): number {
  return states.reduce((sum, state) => sum + counts[state], 0);
}

/** A link to a project, with how many of its threads are unfinished. It shows the slug, since titles can be alike. */
export function projectTab({ project_slug, archived, counts }: ProjectRow): Tab & { count: number } {
  const label = archived ? `${project_slug} (archived)` : project_slug;
  return { label, href: projectPath(project_slug), count: total(counts, UNFINISHED) };
}

function listed(thread: Thread): ListedThread {
  const cue = thread.status === "blocked" && thread.blocked_reason || thread.resume_step || thread.focus;
  return { ...rowOf(thread), detail: thread.finished_at ? "" : cue };
}

async function hits({ invoke, now }: Visit, query: string): Promise<Html> {
  const { hits, omitted } = await invoke("search_work", { query, limit: MOST_HITS, include_done: true });
  const rows = hits.map((hit) => ({ ...hit, detail: hit.snippet === hit.title ? "" : hit.snippet }));
  return (
    <div class="results">
      <p class="found" role="status">
        {omitted
          ? `The best ${rows.length} matches. Add a word to narrow them.`
          : `${rows.length} found in all projects`}
      </p>
      {rows.length
        ? <ThreadList rows={rows} most={MOST_HITS} now={now} />
        : (
          <Empty title="No thread has all of these words">
            <p>Search looks at titles, fields and notes, in finished work too.</p>
          </Empty>
        )}
    </div>
  );
}

function Shelve({ project }: { project?: string }): Html {
  return (
    <details class="fold shelve">
      <summary class="button quiet small">Make a fresh start</summary>
      <Form action="/ui/shelve" values={{ project }}>
        <Labelled
          label="Shelve threads that have been quiet for this many days"
          hint="They move to Finished, and you can undo it."
        >
          <input name="older_than_days" type="number" min="1" value="30" required />
        </Labelled>
        <SaveOrCancel save="Shelve" />
      </Form>
    </details>
  );
}

async function threads(visit: Visit, counts: Record<State, number> | undefined): Promise<Html> {
  const { project } = visit.query;
  const { status } = FILTERS.find(({ status }) => status === visit.query.status) ?? FILTERS[0];
  const found = await visit.invoke("list_threads", { status, project_slug: project, ...pageOf(visit, PAGE_SIZE) });
  const tabs = FILTERS.map((filter) => ({
    label: filter.label,
    href: withQuery("/ui/work", { project, status: filter === FILTERS[0] ? undefined : filter.status }),
    current: filter.status === status,
    count: counts && total(counts, filter.states),
  }));
  return (
    <div class="listing">
      <Tabs label="State" tabs={tabs} />
      {found.items.length
        ? <ThreadList rows={found.items.map(listed)} most={PAGE_SIZE} now={visit.now} />
        : (
          <Empty title="Nothing here">
            <p>Threads appear as you or your agents add them.</p>
          </Empty>
        )}
      <Pager visit={visit} limit={PAGE_SIZE} total={found.total} />
      {status !== "finished" && (
        <div class="list-foot">
          <Capture project={project} />
          {found.total > 0 && <Shelve project={project} />}
        </div>
      )}
    </div>
  );
}

function Projects({ projects, chosen }: { projects: ProjectRow[]; chosen?: string }): Html {
  const all = projects.map(projectTab);
  const busiest = new Set(all.toSorted((a, b) => b.count - a.count).slice(0, MOST_PROJECTS));
  const shown = all.filter((tab) => busiest.has(tab) || tab.label === chosen);
  const tabs = [
    { label: "All projects", href: "/ui/work", current: !chosen },
    ...shown.map((tab) => ({ ...tab, current: tab.label === chosen })),
    ...shown.length < all.length ? [{ label: "More projects…", href: "/ui/projects" }] : [],
  ];
  return (
    <Group title="Projects">
      <button type="button" class="button small project-button" popovertarget="projects">
        {chosen ? "Change project" : "All projects"}
        <Icon name="chevron" />
      </button>
      <div id="projects" class="card menu" popover="auto">
        <Tabs label="Projects" class="projects" tabs={tabs} />
      </div>
    </Group>
  );
}

/** My work: every thread, by project and state, or by search. */
export const workView: View = async (visit) => {
  const { invoke, query: { q = "", project } } = visit;
  const projects = (await invoke("list_projects", { limit: 500 })).items;
  const chosen = projects.find(({ project_slug }) => project_slug === project);
  const counts = project ? chosen?.counts : (await invoke("get_overview", { weeks: 1, limit: 1 })).counts;
  const title = chosen?.title ?? (project || "My work");
  const body = (
    <div class="columns work">
      <header class="page-heading">
        <h1 dir="auto">{title}</h1>
        <form class="line" role="search" action="/ui/work" autocomplete="off">
          <Icon name="search" />
          <input
            type="search"
            id="search"
            name="q"
            value={q}
            aria-label="Search"
            placeholder="Search"
            data-shortcut="/"
          />
          {project && <input type="hidden" name="project" value={project} />}
        </form>
      </header>
      <div class="rail">
        <Projects projects={projects} chosen={project} />
      </div>
      {await (q.trim() ? hits(visit, q) : threads(visit, counts))}
    </div>
  );
  return { title, section: "work", live: visit.here, body };
};
