import type { Env } from "../base/folders.ts";
import { resolvePath } from "../base/paths.ts";

const WINDOWS = Deno.build.os === "windows";

function isProgram(path: string): boolean {
  try {
    const { isFile, mode } = Deno.statSync(path);
    return isFile && (WINDOWS || Boolean((mode ?? 0) & 0o111));
  } catch {
    // A shell, too, skips a folder that it cannot search.
    return false;
  }
}

/** Where PATH finds a program. Relative entries are skipped: they would run whatever a project ships. */
export function findProgram(name: string, env: Env): string | undefined {
  const folders = (env.PATH ?? env.Path ?? "").split(WINDOWS ? ";" : ":").filter((it) => /^(?:[a-z]:|\/)/i.test(it));
  const files = WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  return folders.flatMap((folder) => files.map((file) => resolvePath(folder, file))).find(isProgram);
}

/** What to tell a user whose agents cannot find `adhd-hub`. */
export function pathAdvice(): { problem: string; fix: string } {
  const folder = Deno.build.standalone
    ? resolvePath(Deno.execPath(), "..")
    : decodeURIComponent(new URL(".", Deno.mainModule).pathname).slice(0, -1);
  return {
    problem: "adhd-hub is not on PATH, so agents get no Hub tools and the guard passes everything.",
    fix: WINDOWS
      ? `Add ${folder} to your Path, then restart your agents.`
      : `Add this line to your shell's profile, then start your agents from a new terminal:\n` +
        `export PATH="${folder.replace(/["$`\\]/g, "\\$&")}:$PATH"`,
  };
}
