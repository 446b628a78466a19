// After a call, the disk and the folder after a `cd` no longer show what it did, so its verdict is kept from before.
import type { Call, CallResult } from "./event.ts";
import { noWork, type Work } from "./judgement.ts";
import { nameable } from "./record_work.ts";
import type { Sighting } from "./session.ts";
import { fingerprint } from "./sighting.ts";
import type { Workspace } from "./workspace.ts";

const MAX_FILES = 10;

/** Keeps the verdict on a call that is about to run, if it could come out differently afterwards. */
export function rememberVerdict(sighting: Sighting, call: Call, work: Work, workspace: Workspace): void {
  if (call.kind === "mcp" || (call.kind === "files" && !call.changes.some((change) => "content" in change))) return;
  sighting.work = { ...work, files: nameable(work.files).slice(0, MAX_FILES) };
  sighting.stamp = fingerprint(workspace.stamp(sighting.work.files));
}

/** The work that a finished call did. `judged` is the verdict on it now. */
export function workDone(judged: Work, sighting: Sighting, { failed }: CallResult, workspace: Workspace): Work {
  const { work: remembered, stamp } = sighting;
  sighting.work = sighting.stamp = undefined;
  // A list that was cut short is better made again.
  if (!failed) return remembered && remembered.files.length < MAX_FILES ? remembered : judged;
  // In `sed -i … && npm test`, failing tests do not undo the edit.
  return remembered && fingerprint(workspace.stamp(remembered.files)) !== stamp ? remembered : noWork("failed");
}
