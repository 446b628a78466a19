// Which issues a clone has filed, kept in its git folder.
import { readText, writePrivateFile } from "../../base/files.ts";
import type { Repository } from "../../base/git.ts";
import type { FiledHandoff } from "./earlier_issue.ts";

const MOST_KEPT = 100;

function pathOf({ commonDir }: Repository): string {
  return `${commonDir}/adhd-hub/handoffs.json`;
}

/** The handoffs that this clone filed, newest first. The list is only a hint, so a damaged one counts as empty. */
export function filedHandoffs(clone: Repository): FiledHandoff[] {
  try {
    return JSON.parse(readText(pathOf(clone)) ?? "[]").filter(Boolean);
  } catch {
    return [];
  }
}

/** Notes a handoff, and says whether that worked: a sandbox may keep the git folder read-only. */
export function rememberHandoff(clone: Repository, filed: FiledHandoff): boolean {
  const others = filedHandoffs(clone).filter((other) =>
    other.repository !== filed.repository || other.number !== filed.number
  );
  try {
    writePrivateFile(pathOf(clone), JSON.stringify([filed, ...others].slice(0, MOST_KEPT)));
    return true;
  } catch {
    return false;
  }
}
