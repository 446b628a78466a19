// A private repository is one with an enrolment file in its git folder. The ledger lists them, so that the user's
// own settings are unwired when the last one goes.
import { ifPresent, readText, writePrivateFile } from "../base/files.ts";
import type { Env } from "../base/folders.ts";
import type { Repository } from "../base/git.ts";
import { resolvePath } from "../base/paths.ts";
import { ENROLMENT_TEXT, enrolmentPath } from "../guard/settings.ts";
import { loadLedger, saveLedger } from "./ledger.ts";
import type { FileChange } from "./plan.ts";
import { isEmptyFolder } from "./site_file.ts";
import { userSite } from "./sites.ts";

/** Whether `setup --private` was run in a repository, or in another of its worktrees. */
export function isEnrolled(repository: Repository | undefined): repository is Repository {
  return Boolean(repository && readText(enrolmentPath(repository)) !== undefined);
}

/** The enrolment file of each private repository on this machine. */
export function enrolments(env: Env): string[] {
  return loadLedger(userSite(env), env).ledger.enrolments;
}

function list(env: Env, change: (paths: Set<string>) => void): void {
  const { ledger } = loadLedger(userSite(env), env);
  const paths = new Set(ledger.enrolments);
  change(paths);
  if (paths.size !== ledger.enrolments.length) saveLedger({ ...ledger, enrolments: [...paths] }, env);
}

/** Enrols a repository. Settings that the user added to its enrolment stay. */
export function enrol(repository: Repository, dryRun: boolean, env: Env): FileChange {
  const path = enrolmentPath(repository);
  const action = isEnrolled(repository) ? "keep" : "create";
  if (dryRun) return { path, action };
  list(env, (paths) => paths.add(path));
  if (action === "create") writePrivateFile(path, ENROLMENT_TEXT);
  return { path, action };
}

/** Removes an enrolment file. The guard's state beside it stays: it may list unsaved work. */
export function unenrol(path: string, dryRun: boolean, env: Env): FileChange {
  const action = readText(path) === undefined ? "keep" : "remove";
  if (dryRun) return { path, action };
  ifPresent(() => {
    Deno.removeSync(path);
    const folder = resolvePath(path, "..");
    if (isEmptyFolder(folder)) Deno.removeSync(folder);
  });
  list(env, (paths) => paths.delete(path));
  return { path, action };
}
