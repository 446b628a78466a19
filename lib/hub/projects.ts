import { Failure } from "../base/failure.ts";
import type { Hub } from "./context.ts";
import type { Store } from "./store.ts";

/** A group of threads: usually one repository. */
export interface Project {
  slug: string;
  title: string;
  created_at: string;
  archived_at: string | null;
}

/** Something that leads to a project. Only folders have a machine. */
export interface ProjectKey {
  kind: "remote" | "registered" | "seen" | "slug";
  value: string;
  machine: string;
}

/** A name as a slug: its letters and digits in any script, lower-cased and joined by hyphens. */
export function slugify(name: string): string {
  // Most names are slugs already, and the pattern below takes a command a millisecond to compile.
  if (/^[a-z\d]+(?:-[a-z\d]+)*$/.test(name)) return name;
  const words = name.normalize("NFKC").toLowerCase().replaceAll("++", "pp").replace(/(?<=\p{L})#/gu, "sharp");
  return words.match(/[\p{L}\p{M}\p{N}\p{Extended_Pictographic}]+/gu)?.join("-") ?? "";
}

/** The slug of a name that a user typed, which must have one. */
export function checkedSlug(name: string): string {
  const slug = slugify(name);
  if (!slug) throw new Failure("invalid", `Cannot use project_slug "${name}": it needs a letter or a digit.`);
  return slug;
}

/** The project that has this slug, or had it before a rename or merge. */
export function findProject(store: Store, slug: string): Project | undefined {
  return store.get<Project>("SELECT * FROM projects WHERE slug = ?", slug) ?? projectByKey(store, "slug", slug);
}

/** The project that a name stands for, which must exist. */
export function projectNamed(store: Store, name: string): Project {
  const project = findProject(store, checkedSlug(name));
  if (!project) {
    throw new Failure("not_found", `Cannot find the project "${name}". \`adhd-hub project list\` shows them.`);
  }
  return project;
}

/** The project that a remote or a former slug leads to. */
export function projectByKey(store: Store, kind: "remote" | "slug", value: string): Project | undefined {
  return store.get(
    "SELECT projects.* FROM project_keys JOIN projects ON slug = project_slug WHERE value = ? AND kind = ?",
    value,
    kind,
  );
}

/** Whether any git remote leads to the project. */
export function hasRemote(store: Store, slug: string): boolean {
  return Boolean(store.get("SELECT 1 FROM project_keys WHERE project_slug = ? AND kind = 'remote'", slug));
}

/** Makes a key lead to a project, whatever it led to before. */
export function pointKeyAt(store: Store, { kind, value, machine }: ProjectKey, slug: string): void {
  store.run(
    `INSERT INTO project_keys VALUES (?, ?, ?, ?4)
     ON CONFLICT DO UPDATE SET project_slug = ?4 WHERE project_slug <> ?4`,
    kind,
    value,
    machine,
    slug,
  );
}

/** The first of `wishes` that no project has, or else the first with a number added. */
export function freeSlug(store: Store, wishes: readonly string[]): string {
  const slugs = wishes.map((wish) => [...slugify(wish)].slice(0, 80).join("").replace(/-$/, "")).filter(Boolean);
  const isFree = (slug: string) => !findProject(store, slug);
  const [first = "project", ...others] = slugs;
  const wished = [first, ...others].find(isFree);
  if (wished) return wished;
  let number = 2;
  while (!isFree(`${first}-${number}`)) number++;
  return `${first}-${number}`;
}

/** Stores a new project. */
export function createProject(hub: Hub, slug: string, title: string): Project {
  const project = { slug, title, created_at: hub.now().toISOString(), archived_at: null };
  hub.store.insert("projects", project);
  return project;
}
