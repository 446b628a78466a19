import { Failure } from "../base/failure.ts";
import { ifPresent } from "../base/files.ts";
import type { Env } from "../base/folders.ts";
import { AGENT_NAMES, agentsFound } from "./agents/agents.ts";
import { apply } from "./apply.ts";
import { drift } from "./drift.ts";
import { enrol, isEnrolled } from "./enrolment.ts";
import type { AgentName, Feature, Site } from "./part.ts";
import type { FileChange } from "./plan.ts";
import { findProject, type Project, projectSite, userSite } from "./sites.ts";
import { type Installation, partsFor, survey } from "./survey.ts";
import { unreadableFiles } from "./unreadable.ts";

/** What the user asked for. Whatever is installed already is kept up to date without being named. */
export interface SetupRequest {
  dir: string;
  agents?: readonly AgentName[];
  guard?: boolean;
  skills?: boolean;
  private?: boolean;
  /** Write nothing: say what would change, or only what is out of date among the files that a clone has. */
  preview?: "dry-run" | "check";
}

/** What a project has afterwards, and the files that it took. */
export interface SetupReport extends Installation {
  root: string;
  private: boolean;
  inRepository: boolean;
  changes: FileChange[];
  /** Files that were wired, but that their agent cannot read as the user wrote them. */
  unreadable: string[];
}

function isBareRepository(folder: string): boolean {
  return ["HEAD", "objects", "refs"].every((name) => ifPresent(() => Deno.statSync(`${folder}/${name}`)));
}

function chooseSite(request: SetupRequest, project: Project, env: Env): Site {
  const [shared, own] = [projectSite(project), userSite(env)];
  // Once a repository is private, a plain `setup` must not start writing in its work tree.
  if (request.private || (isEnrolled(project.repository) && !survey(shared).managed)) {
    if (!project.repository) {
      throw new Failure("invalid", `Cannot set up "${project.root}" privately: it is not a git repository.`);
    }
    if (!request.skills) return own;
    throw new Failure("usage", "Cannot add --project-skills to a private setup, which leaves the work tree alone.");
  }
  if (project.root !== own.root) return shared;
  throw new Failure(
    "invalid",
    `Cannot set up "${request.dir}": the project would be your home folder, whose agent settings apply everywhere. ` +
      "Run `git init` in the project's own folder, then `adhd-hub setup` there.",
  );
}

/** Wires a project's agents to the Hub, or brings their wiring up to date. */
export function setUp(request: SetupRequest, env: Env): SetupReport {
  const project = findProject(request.dir);
  const { root, repository } = project;
  if (!repository && isBareRepository(root)) {
    throw new Failure("invalid", `Cannot set up "${root}": it is a bare repository. Run this in one of its worktrees.`);
  }
  const site = chooseSite(request, project, env);
  const isPrivate = site.kind === "user";

  const found = survey(site);
  // The choice of agents is made once for a project, so that it does not change with each teammate's machine.
  const settled = found.managed && (!isPrivate || isEnrolled(repository));
  const named = request.agents ?? (settled ? [] : ["claude", "cursor", ...agentsFound(root, env)]);
  const asked: Record<Feature, boolean | undefined> = {
    hub: true,
    guard: request.guard || isPrivate,
    skills: request.skills,
  };
  const installation: Installation = {
    agents: AGENT_NAMES.filter((name) => named.includes(name) || found.agents.includes(name)),
    features: (Object.keys(asked) as Feature[]).filter((feature) => asked[feature] || found.features.includes(feature)),
  };

  const parts = partsFor(site, installation);
  const dryRun = Boolean(request.preview);
  const changes = request.preview === "check" && !isPrivate
    ? drift(project, installation)
    : apply({ site, direction: "add", parts }, dryRun, env);
  if (isPrivate && repository) changes.push(enrol(repository, dryRun, env));
  const unreadable = unreadableFiles(site, parts);
  return { root, private: isPrivate, inRepository: Boolean(repository), ...installation, changes, unreadable };
}
