import type { Env } from "../../base/folders.ts";
import type { Surroundings } from "./child.ts";

/**
 * An empty repository with a Hub of its own, which `using` removes. A trial run there adds no session to the real
 * project, starts no import, and cannot take the real project's dropped work for its own.
 */
export function scratchRepository(env: Env): Surroundings & Disposable {
  const cwd = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "adhd-hub-doctor-" }));
  Deno.mkdirSync(`${cwd}/.git`);
  const others = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("ADHD_HUB_")));
  return {
    cwd,
    env: { ...others, ADHD_HUB_DATA_DIR: `${cwd}/.git/data`, CLAUDE_PROJECT_DIR: cwd, CURSOR_PROJECT_DIR: cwd },
    [Symbol.dispose]: () => Deno.removeSync(cwd, { recursive: true }),
  };
}
