/** A file or folder in one of the repository's work trees. */
export interface RepoFile {
  /** The top of its work tree, relative to the common git folder. */
  worktree: string;
  /** The branch checked out there, or `""`. */
  branch: string;
  /** Relative to the top of the work tree. */
  path: string;
}

/** All that the rules may ask about the disk. Paths given to it are absolute. */
export interface Workspace {
  /** The top of the work tree that the hook was started for. */
  root: string;
  home: string;
  /** Where a path lies, or undefined outside the repository and inside `.git`. */
  locate(path: string): RepoFile | undefined;
  /** The text of a small regular file. */
  read(path: string): string | undefined;
  /** Whether git is told to ignore a file. */
  ignores(file: RepoFile): boolean;
  /** Text that differs once any of the files has been written, created or deleted. */
  stamp(files: readonly RepoFile[]): string;
}
