// Facts about a repository, read from its files: starting git would cost more than a whole hook call.
import { ifPresent, readText } from "./files.ts";
import { resolvePath, selfAndAncestors } from "./paths.ts";

/** A git work tree. All three paths are absolute. */
export interface Repository {
  /** The top of the work tree. */
  root: string;
  /** This work tree's own git folder. */
  gitDir: string;
  /** The git folder that all worktrees of the repository share. */
  commonDir: string;
}

/** The repository at or above `path`, which may be relative or not exist yet. */
export function findRepository(path: string): Repository | undefined {
  const start = ifPresent(() => Deno.realPathSync(path)) ?? resolvePath(Deno.cwd(), path);
  for (const root of selfAndAncestors(start)) {
    const dotGit = resolvePath(root, ".git");
    const info = ifPresent(() => Deno.statSync(dotGit));
    if (info?.isDirectory) return { root, gitDir: dotGit, commonDir: dotGit };
    // Linked worktrees and submodules have a file that points to their git folder.
    const pointer = info?.isFile ? /^gitdir: (.+)/.exec(readText(dotGit) ?? "")?.[1] : undefined;
    if (!pointer) continue;
    const gitDir = resolvePath(root, pointer.trim());
    return { root, gitDir, commonDir: resolvePath(gitDir, readText(`${gitDir}/commondir`)?.trim() ?? ".") };
  }
}

/** The checked-out branch, also during a rebase; undefined on a detached head. */
export function currentBranch({ gitDir }: Repository): string | undefined {
  for (const file of ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"]) {
    const branch = /refs\/heads\/(.+)/.exec(readText(`${gitDir}/${file}`) ?? "")?.[1];
    // A reftable repository keeps this placeholder in HEAD.
    if (branch) return branch === ".invalid" ? undefined : branch;
  }
}

/** The URL of `origin`, or else of the first remote, as written in git's config: it may hold credentials. */
export function remoteUrl({ commonDir }: Repository): string | undefined {
  const urls = new Map<string, string>();
  let remote: string | undefined;
  for (const line of (readText(`${commonDir}/config`) ?? "").split("\n")) {
    if (/^\s*\[/.test(line)) remote = /^\s*\[remote "(.+)"\]/i.exec(line)?.[1];
    const [, quoted, bare] = /^\s*url\s*=\s*(?:"([^"]*)"|([^#;]*))/i.exec(line) ?? [];
    const url = (quoted ?? bare)?.trim();
    if (remote && url && !urls.has(remote)) urls.set(remote, url);
  }
  return urls.get("origin") ?? urls.values().next().value;
}
