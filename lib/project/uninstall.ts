import { ifPresent, readText } from "../base/files.ts";
import { type Env, namesIn } from "../base/folders.ts";
import type { Repository } from "../base/git.ts";
import { resolvePath } from "../base/paths.ts";
import { enrolmentPath } from "../guard/settings.ts";
import { LOCAL_SETTINGS } from "./agents/claude.ts";
import { apply } from "./apply.ts";
import { enrolments, isEnrolled, unenrol } from "./enrolment.ts";
import { dropLedger, recordedProjects } from "./ledger.ts";
import type { AgentName, Site } from "./part.ts";
import type { FileChange } from "./plan.ts";
import { findProject, type Project, projectSite, userSite } from "./sites.ts";
import { textAt } from "./survey.ts";

/** What to take out. With no limit, everything that setup wrote. Threads are never touched. */
interface Removal {
  /** Only these agents' files. */
  agents?: readonly AgentName[];
  /** Only the guard, leaving the Hub's tools and instructions. */
  guardOnly?: boolean;
  /** Only the private setup, leaving the work tree alone. */
  privateOnly?: boolean;
  dryRun?: boolean;
}

function removeFrom(site: Site, { agents, guardOnly, dryRun = false }: Removal, env: Env): FileChange[] {
  const parts = site.parts.filter(({ agent, feature }) =>
    (!agents || (agent && agents.includes(agent))) && (!guardOnly || feature === "guard")
  );
  return apply({ site, direction: "remove", parts }, dryRun, env);
}

function otherWorktrees({ root, commonDir }: Repository): string[] {
  const dotGits = namesIn(`${commonDir}/worktrees`).map((name) => `${commonDir}/worktrees/${name}`)
    .map((folder) => resolvePath(folder, readText(`${folder}/gitdir`)?.trim() ?? ""));
  return [commonDir, ...dotGits].map((dotGit) => resolvePath(dotGit, "..")).filter((top) => top !== root);
}

/** A project's files, without the exclude line while another worktree has local settings of ours to hide. */
function removableSite(project: Project): Site {
  const [site, { repository }] = [projectSite(project), project];
  const isWired = (root: string) => textAt({ ...site, root }, LOCAL_SETTINGS).includes("adhd-hub");
  if (!repository || !otherWorktrees(repository).some(isWired)) return site;
  return { ...site, parts: site.parts.filter(({ allWorktrees }) => !allWorktrees) };
}

function removePrivate(paths: string[], removal: Removal, env: Env): FileChange[] {
  // One agent's hooks are shared by every private repository, which stay enrolled for the other agents.
  if (removal.agents) return removeFrom(userSite(env), removal, env);
  const othersRemain = enrolments(env).some((path) => !paths.includes(path));
  const changes = paths.map((path) => unenrol(path, Boolean(removal.dryRun), env));
  return othersRemain ? changes : [...changes, ...removeFrom(userSite(env), removal, env)];
}

/** Undoes setup for one project. The user's own settings are unwired with the last private repository. */
export function uninstall(dir: string, removal: Removal, env: Env): FileChange[] {
  const project = findProject(dir);
  const { root, repository } = project;
  // In the home folder, a project's paths are the user's own settings.
  const shared = removal.privateOnly || root === userSite(env).root
    ? []
    : removeFrom(removableSite(project), removal, env);
  const paths = isEnrolled(repository) ? [enrolmentPath(repository)] : [];
  return paths.length || removal.privateOnly ? [...shared, ...removePrivate(paths, removal, env)] : shared;
}

/** Undoes every setup that was run on this machine. */
export function uninstallAll(removal: Removal, env: Env): FileChange[] {
  const shared = (removal.privateOnly ? [] : recordedProjects(env)).flatMap((root) => {
    // A folder that has lost its own .git must not stand for a repository above it.
    const project = ifPresent(() => Deno.statSync(root)) && findProject(root);
    if (!project) {
      if (!removal.dryRun) dropLedger({ kind: "project", root }, env);
      return [];
    }
    return removeFrom(removableSite(project.root === root ? project : { root }), removal, env)
      .map((change) => ({ ...change, path: resolvePath(root, change.path) }));
  });
  return [...shared, ...removePrivate(enrolments(env), removal, env)];
}
