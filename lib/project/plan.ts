// Works out what each file should become, without writing anything.
import { messageOf } from "../base/failure.ts";
import { type Ledger, type Residue, residueOf, withResidue } from "./ledger.ts";
import type { Part, Site } from "./part.ts";
import { type Contents, locate, readExactly, withoutBom } from "./site_file.ts";

/** What happens to one file. */
export interface FileChange {
  path: string;
  action: "create" | "update" | "remove" | "keep" | "refuse";
  /** Why it is refused. */
  problem?: string;
}

/** A change, with what it takes to carry it out. */
export interface PlannedChange extends FileChange {
  edit?: { real: string; before?: Contents; after?: string; executable: boolean; residue?: Residue };
}

/** Parts to add to a site, or to remove from it. */
export interface Job {
  site: Site;
  direction: "add" | "remove";
  parts: readonly Part[];
}

/** The refusal to change a file. */
export function refusal(path: string, error: unknown): FileChange {
  return { path, action: "refuse", problem: `Cannot manage ${path}: ${messageOf(error)}.` };
}

function patched(text: string, direction: Job["direction"], parts: readonly Part[]): string {
  const body = withoutBom(text);
  const result = parts.reduce((all, { patch }) => patch[direction](all), body);
  if (direction === "add" && parts.some((part) => part.withoutBom)) return result;
  return result === body ? text : result && text.slice(0, text.length - body.length) + result;
}

function planFile({ direction, parts }: Job, real: string, all: Part[], ledger: Ledger | undefined) {
  const chosen = all.filter((part) => parts.includes(part));
  const strip = (text: string) => patched(text, "remove", all.toReversed());
  const before = readExactly(real);
  const current = before?.text ?? "";
  const next = patched(current, direction, direction === "add" ? chosen : chosen.toReversed());
  const [own, stripped] = [strip(current), strip(next)];
  const holdsOurs = own !== current && (ledger || all.some((part) => part.allWorktrees));
  const original = holdsOurs ? withResidue(own, ledger?.residues[real]) : before?.text;
  const after = stripped === next ? original : next;
  const executable = direction === "add" && chosen.some((part) => part.executable);

  const same = after === before?.text && !(executable && before && !(before.mode & 0o100));
  if (!same && before && !(before.mode & 0o200)) throw new Error("it is read-only");
  const action = same ? "keep" : !before ? "create" : after === undefined ? "remove" : "update";
  const residue = stripped === next ? undefined : residueOf(stripped, original);
  return { action, edit: { real, before, after, executable, residue } } as const;
}

/** The change to each file of a job. With no `ledger`, setup is new here, and all that the files hold is the user's. */
export function plan(job: Job, ledger: Ledger | undefined): PlannedChange[] {
  const refused = new Map<string, FileChange>();
  // By real path, since CLAUDE.md is often a link to AGENTS.md.
  const files = new Map<string, Part[]>();
  for (const part of job.site.parts) {
    try {
      const real = locate(job.site, part.path);
      files.set(real, [...files.get(real) ?? [], part]);
    } catch (error) {
      if (job.direction === "add" && job.parts.includes(part)) refused.set(part.path, refusal(part.path, error));
    }
  }
  const changes = [...files].flatMap(([real, all]): PlannedChange[] => {
    const path = all.find((part) => job.parts.includes(part))?.path;
    try {
      return path ? [{ path, ...planFile(job, real, all, ledger) }] : [];
    } catch (error) {
      return [refusal(path ?? real, error)];
    }
  });
  return [...changes, ...refused.values()];
}
