import type { Repository } from "../base/git.ts";
import { openGuardFile, overwrite } from "./guard_file.ts";
import { fieldsOf, textOf } from "./json.ts";
import { guardDir } from "./settings.ts";
import { readSmallFile } from "./small_file.ts";

// Apart from the state, so that it can tell of a state file that cannot be locked or opened.
const NAME = "last-failure.json";

/** Why a hook passed without judging, and when (ISO 8601). */
interface HookFailure {
  at: string;
  reason: string;
}

/** Opens the record, and gives a function that writes to it without needing a permission. */
export function failureRecorder(repository: Repository): (reason: string, now: number) => void {
  const file = openGuardFile(repository, NAME);
  return (reason, now) => overwrite(file, JSON.stringify({ at: new Date(now).toISOString(), reason }));
}

/** The last time that a hook in this repository gave up, if one ever has. */
export function lastHookFailure(repository: Repository): HookFailure | undefined {
  const { at, reason } = fieldsOf(readSmallFile(`${guardDir(repository)}/${NAME}`));
  return reason ? { at: textOf(at), reason: textOf(reason) } : undefined;
}
