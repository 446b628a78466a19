// Reads and writes the files of a site. Whatever cannot be edited without loss is refused, with the cause.
import { isUtf8 } from "node:buffer";
import { ifPresent, writePrivateFile } from "../base/files.ts";
import { pathWithin, resolvePath, selfAndAncestors } from "../base/paths.ts";
import type { Site } from "./part.ts";

/** Claude Code's ~/.claude.json, the largest of these files, reaches a few megabytes. */
const MAX_BYTES = 32 * 1024 * 1024;

/** The nearest of `path` and the folders above it that is there, even as a broken link. */
export function nearestExisting(path: string): string {
  return [...selfAndAncestors(path)].find((it) => ifPresent(() => Deno.lstatSync(it))) ?? path;
}

/**
 * The real path of a site's file, which need not exist. A repository can ship a link to anywhere, so a project's
 * relative paths must stay in its work tree. The user's own settings are often links into a dotfiles folder.
 */
export function locate(site: Site, path: string): string {
  const whole = resolvePath(site.root, path);
  const existing = nearestExisting(whole);
  const target = ifPresent(() => Deno.realPathSync(existing));
  if (!target) throw new Error("a symbolic link on the way to it leads nowhere");
  const real = resolvePath("/", target + whole.slice(existing.length));
  const inside = pathWithin(site.root, real);
  if (site.kind === "project" && whole !== path && (inside === undefined || /(?:^|\/)\.git(?:\/|$)/i.test(inside))) {
    throw new Error("a symbolic link leads out of the project");
  }
  return real;
}

/** A file as it is, with any byte order mark. */
export interface Contents {
  text: string;
  mode: number;
}

/** Reads a file, or gives undefined when it is not there. */
export function readExactly(path: string): Contents | undefined {
  const info = ifPresent(() => Deno.statSync(path));
  if (!info) return undefined;
  if (!info.isFile) throw new Error("it is not a regular file");
  if (info.size > MAX_BYTES) throw new Error(`it is larger than ${MAX_BYTES / 1024 / 1024} MB`);
  const bytes = Deno.readFileSync(path);
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (text.includes("\0") || !isUtf8(bytes)) throw new Error("it is not saved as UTF-8");
  return { text, mode: (info.mode ?? 0o666) & 0o777 };
}

/** The text that patches work on. */
export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, "");
}

/** Writes a file. One that exists is replaced in a single step, and keeps its mode. */
export function writeExactly(path: string, text: string, before: Contents | undefined, executable: boolean): void {
  if (!before) {
    Deno.mkdirSync(resolvePath(path, ".."), { recursive: true });
    // Claude Code keeps account details in this file, and leaves its mode as it finds it.
    const mode = executable ? 0o777 : path.endsWith("/.claude.json") ? 0o600 : 0o666;
    return Deno.writeTextFileSync(path, text, { createNew: true, mode: mode & ~0o022 });
  }
  writePrivateFile(path, text);
  if (Deno.build.os !== "windows") Deno.chmodSync(path, before.mode | (executable ? 0o111 : 0));
}

/** Whether a folder holds nothing. */
export function isEmptyFolder(path: string): boolean {
  return Deno.statSync(path).isDirectory && ![...Deno.readDirSync(path)].length;
}

/** Removes a file, and the folders of the site that this leaves empty, except the `kept` ones. */
export function removeWithFolders(site: Site, path: string, kept: readonly string[]): void {
  Deno.removeSync(path);
  for (const folder of selfAndAncestors(resolvePath(path, ".."))) {
    if (!pathWithin(site.root, folder) || kept.includes(folder) || !isEmptyFolder(folder)) return;
    Deno.removeSync(folder);
  }
}
