import { parseConfig } from "../guard/config.ts";
import { CONFIG_FILE } from "../guard/settings.ts";
import { drift } from "./drift.ts";
import type { AgentName } from "./part.ts";
import type { FileChange } from "./plan.ts";
import { findProject, projectSite } from "./sites.ts";
import { partsFor, survey, textAt } from "./survey.ts";
import { unreadableFiles } from "./unreadable.ts";

/** The state of a project's committed guard files. */
interface Audit {
  installed: boolean;
  agents: readonly AgentName[];
  problems: string[];
  /** Lines of the settings file that have no effect. */
  warnings: string[];
}

/** Says what is wrong with a file that setup would change. */
export function faultIn({ path, action, problem }: FileChange): string {
  return problem ?? `${path} ${action === "create" ? "is missing" : "differs from what setup writes"}.`;
}

/** Checks the hooks, wrappers and settings in a work tree. It reads nothing that a CI checkout would lack. */
export function audit(dir: string): Audit {
  const project = findProject(dir);
  const site = projectSite(project);
  const { agents, features, managed } = survey(site);
  const { problem, ignored } = parseConfig(textAt(site, CONFIG_FILE), CONFIG_FILE);
  const installed = managed && features.includes("guard");
  const guard = { agents, features: installed ? ["guard" as const] : [] };
  // The settings file is optional, and its own reader names the line of a mistake.
  const faults = drift(project, guard).filter(({ path }) => path !== CONFIG_FILE).map(faultIn);
  faults.push(...unreadableFiles(site, partsFor(site, guard).filter(({ local }) => !local)));
  return {
    installed,
    agents: installed ? agents : [],
    problems: problem ? [problem, ...faults] : faults,
    warnings: ignored,
  };
}
