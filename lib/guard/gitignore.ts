// Asking git would need the permission to run programs, which the hook gives up.

/** What tools leave behind, whether or not a project has told git about it. */
const LEFTOVERS = "node_modules\n__pycache__\n*.pyc\n.venv\n.pytest_cache\n.mypy_cache\n.ruff_cache\n.DS_Store\n";

/** Whether `pattern` covers all of `items`. Unlike a regular expression, it cannot backtrack without bound. */
function covers<T>(pattern: ArrayLike<T>, items: ArrayLike<T>, any: T, fits: (part: T, item: T) => boolean): boolean {
  let [at, lastAny, resumeAt] = [0, -1, 0];
  for (let index = 0; index < items.length;) {
    if (pattern[at] === any) [lastAny, resumeAt] = [at++, index];
    else if (at < pattern.length && fits(pattern[at]!, items[index]!)) [at, index] = [at + 1, index + 1];
    else if (lastAny < 0) return false;
    else [at, index] = [lastAny + 1, ++resumeAt];
  }
  while (pattern[at] === any) at++;
  return at === pattern.length;
}

function letterFits(part: string, letter: string): boolean {
  if (part.length === 1) return part === "?" || part === letter;
  if (part[0] === "\\") return part[1] === letter;
  const ranges = [...part.slice(1, -1).replace(/^[!^]/, "").matchAll(/(.)(?:-(.))?/g)];
  return ranges.some(([, from = "", to = from]) => from <= letter && letter <= to) !== /^\[[!^]/.test(part);
}

function nameFits(glob: string, name: string): boolean {
  // Most lines of a long file fail on their last letter.
  if (!"*?]".includes(glob.at(-1)!) && glob.at(-1) !== name.at(-1)) return false;
  return /[*?[\\]/.test(glob) ? covers(glob.match(/\\.|\[[^\]]+\]|./g) ?? [], name, "*", letterFits) : glob === name;
}

function lineFits(glob: string, names: string[]): boolean {
  return glob.includes("/")
    ? covers(glob.replace(/^\//, "").replace(/\/\*\*$/, "/*/**").split("/"), names, "**", nameFits)
    : nameFits(glob, names.at(-1)!);
}

/**
 * Whether git would ignore a relative path. `rulesIn` gives the `.gitignore` text of a folder, named as `""` or `"a/b/"`.
 * A rule for folders alone also fits a file of that name, since the path may no longer exist.
 */
export function isIgnored(path: string, rulesIn: (folder: string) => string): boolean {
  const names = path.split("/").filter(Boolean);
  const rules: { depth: number; glob: string; keeps: boolean }[] = [];
  return names.some((_, depth) => {
    const text = depth ? rulesIn(`${names.slice(0, depth).join("/")}/`) : LEFTOVERS + rulesIn("");
    for (const line of text.split("\n")) {
      const glob = line.trimEnd().replace(/^!|\/$/g, "");
      if (glob && line[0] !== "#") rules.push({ depth, glob, keeps: line[0] === "!" });
    }
    return rules.findLast((rule) => lineFits(rule.glob, names.slice(rule.depth, depth + 1)))?.keeps === false;
  });
}
