import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import * as fields from "../fields.ts";
import type { Operation } from "../operation.ts";
import { checkedSlug, findProject, pointKeyAt, projectNamed } from "../projects.ts";

const named = z.object({ project_slug: fields.filledText(100) });
const renameInput = named.extend({ new_slug: fields.filledText(100), title: fields.title.optional() });

/** `rename_project` */
export const renameProject: Operation<typeof renameInput, { project_slug: string }> = {
  description: "Give a project another slug. The old one still leads to it.",
  input: renameInput,
  access: "owner",
  effect: "write",
  run({ store }, { project_slug, new_slug, title }) {
    const project = projectNamed(store, project_slug);
    const slug = checkedSlug(new_slug);
    if ((findProject(store, slug)?.slug ?? project.slug) !== project.slug) {
      throw new Failure(
        "conflict",
        `Cannot rename to "${slug}": that project exists. \`adhd-hub project merge\` joins two.`,
      );
    }
    store.run(
      "UPDATE projects SET slug = ?, title = ? WHERE slug = ?",
      slug,
      title || (project.title === project.slug ? new_slug : project.title),
      project.slug,
    );
    pointKeyAt(store, { kind: "slug", value: project.slug, machine: "" }, slug);
    return { project_slug: slug };
  },
};

const mergeInput = named.extend({ into: fields.filledText(100) });

/** `merge_projects` */
export const mergeProjects: Operation<typeof mergeInput, { project_slug: string; moved: number }> = {
  description: "Move all of a project's threads, remotes and folders into another. Its slug then leads there.",
  input: mergeInput,
  access: "owner",
  effect: "write",
  run({ store }, input) {
    const [from, into] = [projectNamed(store, input.project_slug).slug, projectNamed(store, input.into).slug];
    if (from === into) throw new Failure("invalid", `Cannot merge "${from}" into itself.`);
    const move = (table: string) =>
      store.run(`UPDATE ${table} SET project_slug = ? WHERE project_slug = ?`, into, from);
    const moved = move("threads");
    move("project_keys");
    move("dropped_work");
    store.run("DELETE FROM projects WHERE slug = ?", from);
    pointKeyAt(store, { kind: "slug", value: from, machine: "" }, into);
    return { project_slug: into, moved };
  },
};

const archiveInput = named.extend({ archived: z.boolean().default(true) });

/** `archive_project` */
export const archiveProject: Operation<typeof archiveInput, { project_slug: string; archived: boolean }> = {
  description: "Keep a project's threads out of next-up and stale lists, until someone works on one.",
  input: archiveInput,
  access: "owner",
  effect: "write",
  run(call, { project_slug, archived }) {
    const { slug } = projectNamed(call.store, project_slug);
    call.store.run(
      "UPDATE projects SET archived_at = ? WHERE slug = ?",
      archived ? call.now().toISOString() : null,
      slug,
    );
    return { project_slug: slug, archived };
  },
};
