import { ifPresent } from "../base/files.ts";
import { currentBranch, findRepository, remoteUrl, type Repository } from "../base/git.ts";
import { resolvePath } from "../base/paths.ts";
import { remoteIdentity } from "../base/remote_identity.ts";
import type { Caller } from "../hub/context.ts";

const MOST_CLONES_FOLLOWED = 5;

/** What all clones and worktrees of a repository have in common. No credential in a remote's URL leaves here. */
function originOf(repository: Repository, hops = 0): Pick<Caller, "workspace_path" | "repo_url"> {
  const { root, gitDir, commonDir } = repository;
  const main = gitDir === commonDir ? root : commonDir.replace(/\/\.(?:git|bare)$/, "");
  const url = remoteUrl(repository);
  const repo_url = url && remoteIdentity(url);
  if (!url || repo_url) return { workspace_path: main, repo_url: repo_url ? `https://${repo_url}` : undefined };
  // It was cloned from a folder.
  const source = resolvePath(main, url.replace(/^file:\/\//, "")).replace(/\/\.git$/, "");
  const parent = hops < MOST_CLONES_FOLLOWED ? findRepository(source) : undefined;
  return parent?.root === source ? originOf(parent, hops + 1) : { workspace_path: source };
}

/** This machine's name. */
function machineName(): string {
  return Deno.hostname().replace(/\.local$/, "");
}

/** Where a call from this folder comes from: its machine, worktree, branch and repository. */
export function callerAt(folder: string): Caller {
  const machine = machineName();
  const repository = findRepository(folder);
  if (repository) {
    return {
      machine,
      worktree: repository.root,
      branch: currentBranch(repository),
      in_repository: true,
      ...originOf(repository),
    };
  }
  const path = resolvePath(Deno.cwd(), ifPresent(() => Deno.realPathSync(folder)) ?? folder);
  return { machine, worktree: path, workspace_path: path };
}
