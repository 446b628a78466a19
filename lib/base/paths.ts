// `node:path` costs a hook 4 ms to load, so the few things that hooks need from it are here.
// Results use forward slashes, which Windows accepts too.

const ROOT = /^(?:\/?([a-z]):(?:\/|$)|\/)/i;

function slashed(path: string): string {
  return Deno.build.os === "windows" ? path.replaceAll("\\", "/") : path;
}

/** Whether a path starts at a root, on any system. */
export function isAbsolute(path: string): boolean {
  return /^(?:[a-z]:)?[/\\]/i.test(path);
}

/** Resolves `path` against the absolute folder `from`, without touching the disk. */
export function resolvePath(from: string, path: string): string {
  const target = slashed(path);
  const whole = ROOT.test(target) ? target : `${slashed(from)}/${target}`;
  const [root = "", drive] = ROOT.exec(whole) ?? [];
  const parts: string[] = [];
  for (const part of whole.slice(root.length).split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return (drive ? `${drive.toUpperCase()}:/` : "/") + parts.join("/");
}

/** An absolute path, then each folder above it, up to the root. */
export function* selfAndAncestors(path: string): Generator<string> {
  for (let current = resolvePath("/", path), previous; current !== previous; current = resolvePath(current, "..")) {
    yield previous = current;
  }
}

/** The resolved `path` relative to the resolved `folder` (`""` for the folder itself), or undefined outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  if (path === folder) return "";
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}
