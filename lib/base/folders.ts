import { Failure } from "./failure.ts";
import { ifPresent } from "./files.ts";
import { isAbsolute, resolvePath } from "./paths.ts";

/** Environment variables. Passed in, so that unit tests need no permission. */
export type Env = Readonly<Record<string, string | undefined>>;

/** The user's home folder. */
export function homeDir(env: Env): string {
  const home = env.HOME || env.USERPROFILE;
  if (!home) throw new Failure("invalid", "Cannot find your home folder: HOME is not set. Set it and try again.");
  return resolvePath("/", home);
}

/** A path with a leading `~` spelled out, for one that no shell has seen. */
export function expandHome(path: string, env: Env): string {
  return path.replace(/^~(?=\/|$)/, () => homeDir(env));
}

/** Where the database, tokens, the saved connection and the outbox live. */
export function dataDir(env: Env, os: typeof Deno.build.os = Deno.build.os): string {
  const chosen = expandHome(env.ADHD_HUB_DATA_DIR ?? "", env);
  if (chosen && !isAbsolute(chosen)) {
    const cause = "each folder would get a Hub of its own. Give an absolute path";
    throw new Failure("invalid", `Cannot use the relative ADHD_HUB_DATA_DIR "${chosen}": ${cause}.`);
  }
  if (chosen) return resolvePath("/", chosen);
  if (os === "windows") return resolvePath(env.LOCALAPPDATA || `${homeDir(env)}/AppData/Local`, "adhd-hub");
  if (os === "darwin") return resolvePath(homeDir(env), "Library/Application Support/adhd-hub");
  // The XDG specification says to ignore a relative path.
  return resolvePath(
    env.XDG_DATA_HOME?.startsWith("/") ? env.XDG_DATA_HOME : `${homeDir(env)}/.local/share`,
    "adhd-hub",
  );
}

/** The names in a folder, sorted. A folder that is not there has none. */
export function namesIn(folder: string): string[] {
  return ifPresent(() => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort()) ?? [];
}
