// What setup remembers about each site, in the user's data folder. Patches remove themselves without it. It adds what
// they cannot know, such as whether an emptied `"hooks": {}` was the user's, and it lists the sites for `--all`.
import { ifPresent, readText, writePrivateFile } from "../base/files.ts";
import { dataDir, type Env, namesIn } from "../base/folders.ts";
import { sha256 } from "../base/sha256.ts";
import { parseJson } from "../guard/json.ts";
import type { Site } from "./part.ts";

/** The few characters by which a file with every patch removed differs from the user's own. */
export interface Residue {
  /** Of the text that it applies to. Once the user edits the file, it no longer does. */
  hash: string;
  start: number;
  end: number;
  text: string;
}

/** The record of one site. */
export interface Ledger {
  kind: Site["kind"];
  root: string;
  residues: Record<string, Residue>;
  /** Folders that were there, and empty, before setup wrote in them. */
  emptyFolders: string[];
  /** For the user's settings: the enrolment file of each private repository. */
  enrolments: string[];
}

/** What turns `stripped` into `original`, or undefined when nothing is needed. No file is an undefined `original`. */
export function residueOf(stripped: string, original: string | undefined): Residue | undefined {
  if (original === undefined || (stripped && stripped === original)) return undefined;
  const shortest = Math.min(stripped.length, original.length);
  let start = 0, tail = 0;
  while (start < shortest && stripped[start] === original[start]) start++;
  while (start + tail < shortest && stripped.at(-1 - tail) === original.at(-1 - tail)) tail++;
  const text = original.slice(start, original.length - tail);
  return { hash: sha256(stripped), start, end: stripped.length - tail, text };
}

/** The user's own file, or undefined when there was none. */
export function withResidue(stripped: string, residue: Residue | undefined): string | undefined {
  if (residue?.hash !== sha256(stripped)) return stripped || undefined;
  return stripped.slice(0, residue.start) + residue.text + stripped.slice(residue.end);
}

const folderOf = (env: Env) => `${dataDir(env)}/installed`;

function pathOf({ kind, root }: Pick<Site, "kind" | "root">, env: Env): string {
  return `${folderOf(env)}/${kind}-${sha256(root).slice(0, 16)}.json`;
}

const read = (path: string) => parseJson(readText(path) ?? "") as Ledger | undefined;

/** A site's record. `known` is false when it has none yet. */
export function loadLedger({ kind, root }: Site, env: Env): { ledger: Ledger; known: boolean } {
  const saved = read(pathOf({ kind, root }, env));
  return { ledger: { kind, root, residues: {}, emptyFolders: [], enrolments: [], ...saved }, known: Boolean(saved) };
}

/** Stores a site's record. */
export function saveLedger(ledger: Ledger, env: Env): void {
  const [path, text] = [pathOf(ledger, env), `${JSON.stringify(ledger)}\n`];
  if (readText(path) !== text) writePrivateFile(path, text);
}

/** Forgets a site that has nothing of ours left. */
export function dropLedger(site: Pick<Site, "kind" | "root">, env: Env): void {
  ifPresent(() => Deno.removeSync(pathOf(site, env)));
}

/** The top folder of each project that was set up on this machine. */
export function recordedProjects(env: Env): string[] {
  return namesIn(folderOf(env)).filter((name) => /^project-\w+\.json$/.test(name))
    .flatMap((name) => read(`${folderOf(env)}/${name}`)?.root ?? []).sort();
}
