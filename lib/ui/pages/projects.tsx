import { pageOf, Pager, Tabs } from "../parts/layout.tsx";
import type { View } from "../visit.ts";
import { projectTab } from "./work.tsx";

const PAGE_SIZE = 50;

/** Every project, with how many of its threads are unfinished. */
export const projectsView: View = async (visit) => {
  const projects = await visit.invoke("list_projects", { include_archived: true, ...pageOf(visit, PAGE_SIZE) });
  const body = (
    <div class="narrow">
      <header class="page-heading">
        <h1>Projects</h1>
      </header>
      <p class="hint">Each with the number of its unfinished threads.</p>
      <div class="card directory">
        <Tabs label="Projects" class="projects" tabs={projects.items.map(projectTab)} />
      </div>
      <Pager visit={visit} limit={PAGE_SIZE} total={projects.total} />
    </div>
  );
  return { title: "Projects", section: "work", live: visit.here, body };
};
