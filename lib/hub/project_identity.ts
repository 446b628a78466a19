import { Failure } from "../base/failure.ts";
import { isAbsolute, selfAndAncestors } from "../base/paths.ts";
import { remoteIdentity } from "../base/remote_identity.ts";
import type { Call } from "./context.ts";
import {
  checkedSlug,
  createProject,
  findProject,
  freeSlug,
  hasRemote,
  pointKeyAt,
  type Project,
  projectByKey,
  type ProjectKey,
  slugify,
} from "./projects.ts";

/** What a call says about its project. What the caller's own place says fills the gaps. */
export interface ProjectHints {
  project_slug?: string;
  repo_url?: string;
  workspace_path?: string;
}

/** Where threads go that belong to no repository or folder. */
const GENERAL_PROJECT = "general";

/** Folders that people keep many projects in: a root, a home folder, and the usual names beneath one. */
const HOLDS_PROJECTS =
  /^(?:[a-z]:)?\/(?:tmp|srv|workspaces|(?:root|(?:home|Users)(?:\/[^/]+)?)(?:\/(?:src|code|dev|git|repos|projects|work|Desktop|Documents))?)?$/i;

interface Clues {
  remote?: string;
  /** The folder, then each one above it. */
  folders: string[];
  machine: string;
  inRepository: boolean;
}

/** A folder and those above it, in one spelling whichever system the caller runs on. */
export function folderChain(path: string): string[] {
  if (!isAbsolute(path)) {
    throw new Failure("invalid", `Cannot use workspace_path "${path}": give an absolute path, or a project_slug.`);
  }
  return [...selfAndAncestors(path.replaceAll("\\", "/"))];
}

function cluesOf({ caller }: Call, hints: ProjectHints): Clues {
  const [named, own] = [hints.repo_url, caller.repo_url].map((url) => url ? remoteIdentity(url) : undefined);
  // The caller's folder says nothing about a repository that it names but is not in.
  const path = named && named !== own && caller.workspace_path && !hints.workspace_path
    ? undefined
    : caller.workspace_path || hints.workspace_path;
  const remote = named ?? own;
  return {
    remote,
    folders: path ? folderChain(path) : [],
    machine: caller.machine ?? "",
    inRepository: Boolean(remote || caller.in_repository),
  };
}

function byFolder({ store }: Call, { remote, folders, machine, inRepository }: Clues): Project | undefined {
  for (const [depth, folder] of folders.entries()) {
    const keys = store.all<Pick<ProjectKey, "kind"> & { project_slug: string }>(
      `SELECT kind, project_slug FROM project_keys
       WHERE value = ?1 AND kind IN ('registered', 'seen') AND (machine IN (?2, '') OR ?2 = '')
       ORDER BY kind, machine <> ?2`,
      folder,
      machine,
    );
    for (const { kind, project_slug } of keys) {
      // An agent once started in the home folder must not swallow every repository below it,
      // and one folder (a container's /workspace) may hold different repositories in turn.
      if (kind === "seen" && depth > 0 && (inRepository || HOLDS_PROJECTS.test(folder))) continue;
      if (remote && hasRemote(store, project_slug)) continue;
      return findProject(store, project_slug);
    }
  }
}

function byClues(call: Call, clues: Clues): Project | undefined {
  return (clues.remote ? projectByKey(call.store, "remote", clues.remote) : undefined) ?? byFolder(call, clues);
}

function nameOf({ remote, folders }: Clues): { name: string; qualified: string } {
  const parts = (folders[0] ?? remote ?? "").replace(/\.git$/, "").split("/");
  return { name: parts.at(-1) || GENERAL_PROJECT, qualified: (remote?.split("/") ?? parts).slice(-2).join("-") };
}

/** A project that was made by its slug alone, and so belongs to the first folder of that name. */
function unclaimedNamesake({ store }: Call, clues: Clues): Project | undefined {
  const project = findProject(store, slugify(nameOf(clues).name));
  const claimed = project &&
    store.get("SELECT 1 FROM project_keys WHERE project_slug = ? AND kind <> 'slug'", project.slug);
  return claimed ? undefined : project;
}

/** Whether a call says anything at all about its project. */
export function hasClues(call: Call, hints: ProjectHints): boolean {
  const { remote, folders } = cluesOf(call, hints);
  return Boolean(hints.project_slug || remote || folders.length);
}

/** The project that a call means: by slug, then by git remote, then by the nearest known folder. Writes nothing. */
export function identifyProject(call: Call, hints: ProjectHints): Project | undefined {
  if (hints.project_slug) return findProject(call.store, checkedSlug(hints.project_slug));
  const clues = cluesOf(call, hints);
  return byClues(call, clues) ?? (clues.remote || clues.folders.length ? unclaimedNamesake(call, clues) : undefined);
}

/** The slug that `ensureProject` would give a project that does not exist yet. */
export function prospectiveSlug(call: Call, hints: ProjectHints): string {
  if (hints.project_slug) return checkedSlug(hints.project_slug);
  const { name, qualified } = nameOf(cluesOf(call, hints));
  return freeSlug(call.store, [name, qualified]);
}

function remember(call: Call, clues: Clues, slug: string): void {
  const { store } = call;
  if (clues.remote && !hasRemote(store, slug)) {
    pointKeyAt(store, { kind: "remote", value: clues.remote, machine: "" }, slug);
  }
  const [folder] = clues.folders;
  if (folder && byFolder(call, { ...clues, remote: undefined })?.slug !== slug) {
    pointKeyAt(store, { kind: "seen", value: folder, machine: clues.machine }, slug);
  }
}

/** As `identifyProject`, but creates the project if need be and remembers what led to it. Call it in a transaction. */
export function ensureProject(call: Call, hints: ProjectHints, title?: string): Project {
  if (!hasClues(call, hints)) return ensureProject(call, { project_slug: title || GENERAL_PROJECT }, title);
  const clues = cluesOf(call, hints);
  const found = identifyProject(call, hints);
  if (!found && call.caller.passing_through && !hints.project_slug && !clues.remote) {
    return ensureProject(call, { project_slug: GENERAL_PROJECT });
  }
  const project = found ??
    createProject(call, prospectiveSlug(call, hints), title || hints.project_slug || nameOf(clues).name);
  // A slug alone may name any project from anywhere, so it ties no folder to it.
  const tied = !hints.project_slug || ((hints.workspace_path || hints.repo_url) && !byClues(call, clues));
  if (tied) remember(call, clues, project.slug);
  return project;
}
