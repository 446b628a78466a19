import type { Env } from "../base/folders.ts";
import { dropLedger, type Ledger, loadLedger, saveLedger } from "./ledger.ts";
import { type FileChange, type Job, plan, type PlannedChange, refusal } from "./plan.ts";
import { isEmptyFolder, nearestExisting, removeWithFolders, writeExactly } from "./site_file.ts";
import { survey } from "./survey.ts";

function record(ledger: Ledger, { action, edit }: PlannedChange): void {
  if (!edit) return;
  if (edit.residue) ledger.residues[edit.real] = edit.residue;
  else delete ledger.residues[edit.real];
  const folder = action === "create" && nearestExisting(edit.real);
  if (folder && isEmptyFolder(folder) && !ledger.emptyFolders.includes(folder)) ledger.emptyFolders.push(folder);
}

function carryOut({ site }: Job, ledger: Ledger, { edit, ...change }: PlannedChange): FileChange {
  if (!edit || change.action === "keep") return change;
  try {
    if (edit.after === undefined) removeWithFolders(site, edit.real, ledger.emptyFolders);
    else writeExactly(edit.real, edit.after, edit.before, edit.executable);
    return change;
  } catch (error) {
    return refusal(change.path, error);
  }
}

/** Does a job, or with `dryRun` only says what it would do. A file that is refused does not stop the others. */
export function apply(job: Job, dryRun: boolean, env: Env): FileChange[] {
  const { site, direction } = job;
  const { ledger, known } = loadLedger(site, env);
  const planned = plan(job, known || direction === "remove" || survey(site).managed ? ledger : undefined);
  if (dryRun) return planned.map(({ edit: _, ...change }) => change);

  // Whichever way a crash falls, the record still covers every file that holds something of ours.
  if (direction === "add") {
    for (const change of planned) record(ledger, change);
    saveLedger(ledger, env);
    return planned.map((change) => carryOut(job, ledger, change));
  }
  const changes = planned.map((change) => {
    const done = carryOut(job, ledger, change);
    if (!done.problem) record(ledger, change);
    return done;
  });
  const emptied = job.parts.length === site.parts.length && !changes.some(({ problem }) => problem);
  if (emptied) dropLedger(site, env);
  else if (known) saveLedger(ledger, env);
  return changes;
}
