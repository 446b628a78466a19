import { currentBranch, findRepository, type Repository } from "../base/git.ts";
import { pathWithin, resolvePath, selfAndAncestors } from "../base/paths.ts";
import { isIgnored } from "./gitignore.ts";
import { readSmallFile } from "./small_file.ts";
import type { RepoFile, Workspace } from "./workspace.ts";

const MAX_PATH = 4096;

// A path from a payload can be unreadable in many ways, and each means the same here: nothing is there.
function orNothing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

function remembering<T>(look: (path: string) => T): (path: string) => T {
  const seen = new Map<string, T>();
  return (path) => seen.has(path) ? seen.get(path)! : seen.set(path, look(path)).get(path)!;
}

/** `path` with its symlinks resolved as far as it exists, and that part alone. */
function followLinks(path: string): [whole: string, existing: string] {
  for (const start of selfAndAncestors(path)) {
    const real = orNothing(() => resolvePath("/", Deno.realPathSync(start)));
    if (real) return [resolvePath(real, pathWithin(start, path) ?? ""), real];
  }
  return [path, path];
}

/** How the state file names a work tree: by a relative path, which survives moving the repository. */
export function worktreeName({ root, commonDir }: Repository): string {
  let up = "";
  for (const folder of selfAndAncestors(commonDir)) {
    const down = pathWithin(folder, root);
    if (down !== undefined) return up + down;
    up += "../";
  }
  return root;
}

/** The real disk, as seen from one work tree. */
export function diskWorkspace(repository: Repository, home: string): Workspace {
  const read = remembering((path) => orNothing(() => readSmallFile(path)));
  const treeAround = remembering((path) => {
    // An agent may move to another worktree in mid-session. A submodule's files belong to the tree around it.
    const nearest = path === repository.root ? repository : orNothing(() => findRepository(path));
    const tree = nearest?.commonDir === repository.commonDir ? nearest : repository;
    return { root: tree.root, worktree: worktreeName(tree), branch: currentBranch(tree) ?? "" };
  });
  const topOf = (file: RepoFile) => resolvePath(repository.commonDir, file.worktree);
  return {
    root: repository.root,
    home,
    read,
    locate(given) {
      if (given.length > MAX_PATH) return undefined;
      const [whole, existing] = followLinks(given);
      const { root, worktree, branch } = treeAround(existing);
      const path = pathWithin(root, whole);
      return path === undefined || path.split("/").includes(".git") ? undefined : { worktree, branch, path };
    },
    ignores: (file) =>
      isIgnored(file.path, (folder) => {
        const own = read(`${topOf(file)}/${folder}.gitignore`) ?? "";
        return folder ? own : `${read(`${repository.commonDir}/info/exclude`) ?? ""}\n${own}`;
      }),
    stamp: (files) =>
      files.map((file) => {
        const info = orNothing(() => Deno.statSync(resolvePath(topOf(file), file.path)));
        return info?.isFile ? `${info.ino}:${info.size}:${info.mtime?.getTime()}` : Boolean(info);
      }).join(),
  };
}
