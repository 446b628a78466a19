import { resolvePath } from "../../base/paths.ts";

/** Stands for text that only running the command would tell. As a pattern, it also reads well in a list of files. */
export const UNKNOWN = "*";
/** Stands for a temporary file or folder. */
export const TEMPORARY = "/tmp/*";

/** The longest folder name that is followed. Every operand is resolved against it. */
export const MAX_FOLDER = 1000;

/** One program run, with its words expanded as far as they can be and its prefixes taken off. */
export interface SimpleCommand {
  /** Without its folder. It is `""` for a bare redirection. */
  program: string;
  args: string[];
  cwd: string;
  /** The files that its output is redirected to, as absolute paths. */
  writes: string[];
  /** It adds to those files, and keeps what they held. */
  appends?: boolean;
  /** Its input, as far as it is known. */
  stdin(): string;
  /** The text of a file, as this or an earlier command in the same call would leave it. */
  read(path: string): string;
}

/** The text of a file argument, where `-` stands for the input. */
export function textIn(command: SimpleCommand, file: string): string {
  return file === "-" || file === "/dev/stdin" ? command.stdin() : command.read(resolvePath(command.cwd, file));
}
