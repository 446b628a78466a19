import type { Part, Site } from "./part.ts";
import { type FileChange, plan } from "./plan.ts";
import { ON_WINDOWS, type Project, projectSite } from "./sites.ts";
import { type Installation, partsFor } from "./survey.ts";

/** The files in which some of `parts` is missing, out of date or unreadable. It reads nothing but those files. */
export function outOfDate(site: Site, parts: readonly Part[]): FileChange[] {
  return plan({ site, direction: "add", parts }, undefined).filter(({ action }) => action !== "keep")
    .map(({ edit: _, ...change }) => change);
}

/** What is out of date among a project's committed files. Hooks that were written on Windows work everywhere. */
export function drift(project: Project, installation: Installation): FileChange[] {
  const [native = [], portable = []] = [ON_WINDOWS, true].map((windows) => {
    const site = projectSite(project, windows);
    return outOfDate(site, partsFor(site, installation).filter(({ local }) => !local));
  });
  return portable.length ? native : portable;
}
