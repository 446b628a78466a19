import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import type { Call } from "../context.ts";
import * as fields from "../fields.ts";
import { nextUp } from "../next_up.ts";
import type { Operation } from "../operation.ts";
import { progressPage } from "../progress_page.ts";
import { ensureProject, folderChain, identifyProject } from "../project_identity.ts";
import { pointKeyAt, type Project, projectNamed } from "../projects.ts";
import { type State, UNFINISHED } from "../thread.ts";
import { countByState, countThreads } from "../thread_lists.ts";
import { type RankedRow, rankedRows } from "./digests.ts";

/** A project, with enough of its work to start on. */
interface ResolvedProject {
  project_slug: string;
  title: string;
  items: RankedRow[];
  open_count: number;
  omitted: number;
}

function resolved(call: Call, { slug: project_slug, title }: Project): ResolvedProject {
  const items = rankedRows(
    nextUp(call, { project_slug, branch: call.caller.branch, due: [], lastAlwaysFirst: true }, 5),
  );
  const open_count = countThreads(call, { states: UNFINISHED, project_slug });
  return { project_slug, title, items, open_count, omitted: open_count - items.length };
}

const upsertInput = z.object({ ...fields.projectHints, title: fields.title.optional() });
const resolveInput = upsertInput.extend({ create_if_missing: z.boolean().default(true) });

/** `resolve_project` */
export const resolveProject: Operation<typeof resolveInput, ResolvedProject> = {
  description: "Find or create the project of this workspace, with its top unfinished threads.",
  input: resolveInput,
  access: "agent",
  effect: "write",
  tool: "default",
  run(call, { title, create_if_missing, ...hints }) {
    const project = create_if_missing ? ensureProject(call, hints, title) : identifyProject(call, hints);
    if (!project) throw new Failure("not_found", "Cannot find that project, and create_if_missing is false.");
    return resolved(call, project);
  },
};

const registerInput = upsertInput.extend({ workspace_path: fields.filledText(fields.LIMITS.path) });

/** `register_workspace` */
export const registerWorkspace: Operation<typeof registerInput, ResolvedProject> = {
  description: "Tie a folder, and everything below it, to a project.",
  input: registerInput,
  access: "agent",
  effect: "write",
  tool: "all",
  run(call, { title, ...hints }) {
    const project = ensureProject(call, hints, title);
    const [value = "/"] = folderChain(call.caller.workspace_path ?? hints.workspace_path);
    pointKeyAt(call.store, { kind: "registered", value, machine: call.caller.machine ?? "" }, project.slug);
    return resolved(call, project);
  },
};

/** `upsert_project` */
export const upsertProject: Operation<typeof upsertInput, { project_slug: string; title: string }> = {
  description: "Create a project, or change its title.",
  input: upsertInput,
  access: "agent",
  effect: "write",
  tool: "all",
  route: "POST /api/projects",
  run(call, { title, ...hints }) {
    const project = ensureProject(call, hints, title);
    if (title) call.store.run("UPDATE projects SET title = ? WHERE slug = ?", title, project.slug);
    return { project_slug: project.slug, title: title || project.title };
  },
};

/** A project with its totals. */
export interface ProjectRow {
  project_slug: string;
  title: string;
  archived: boolean;
  counts: Record<State, number>;
}

const listInput = z.object({
  include_archived: z.boolean().default(false),
  limit: fields.limit(50, 500),
  offset: fields.offset,
});

/** `list_projects` */
export const listProjects: Operation<typeof listInput, { items: ProjectRow[]; total: number; omitted: number }> = {
  description: "List projects by slug, with how many threads each has in each state.",
  input: listInput,
  access: "agent",
  effect: "read",
  tool: "all",
  route: "GET /api/projects",
  run({ store }, { include_archived, limit, offset }) {
    const from = `FROM projects ${include_archived ? "" : "WHERE archived_at IS NULL"}`;
    const items = store.all<Project>(`SELECT * ${from} ORDER BY slug LIMIT ? OFFSET ?`, limit, offset)
      .map(({ slug, title, archived_at }) => ({
        project_slug: slug,
        title,
        archived: archived_at !== null,
        counts: countByState(store, slug),
      }));
    const total = store.value<number>(`SELECT count(*) ${from}`) ?? 0;
    return { items, total, omitted: total - items.length };
  },
};

const pageInput = z.object(fields.projectHints);

/** `get_progress_page` */
export const getProgressPage: Operation<typeof pageInput, { project_slug: string; markdown: string }> = {
  description: "A project's progress as a Markdown page.",
  input: pageInput,
  access: "agent",
  effect: "read",
  route: "GET /api/projects/{project_slug}/progress",
  run(call, hints) {
    const project = hints.project_slug ? projectNamed(call.store, hints.project_slug) : identifyProject(call, hints);
    if (!project) throw new Failure("not_found", "Cannot find a project for this folder. Name one by its slug.");
    return { project_slug: project.slug, markdown: progressPage(call, project) };
  },
};
