import assert from "node:assert/strict";
import { dirname } from "node:path";
import { ifPresent } from "../../lib/base/files.ts";
import { nodeProgram } from "./agents/isolated.ts";
import { Machine, ROOT } from "./program.ts";
import { writeTree } from "./tree.ts";

/** A throwaway repository of this checkout's files as they stand, with empty package caches beside it. */
export async function workshop() {
  const machine = new Machine();
  const source = await machine.repository("source");
  for (const name of (await machine.git(ROOT, "ls-files", "-zco", "--exclude-standard")).split("\0").slice(0, -1)) {
    const bytes = ifPresent(() => Deno.readFileSync(`${ROOT}/${name}`));
    if (bytes) writeTree(source, { [name]: bytes });
  }
  await machine.git(source, "add", ".");
  await machine.git(source, "commit", "-qm", "Snapshot");
  // The real environment says how to reach the registry.
  const env = {
    ...Deno.env.toObject(),
    PATH: `${dirname(nodeProgram())}:/usr/bin:/bin`,
    DENO_DIR: `${machine.home}/deno-cache`,
    npm_config_cache: `${machine.home}/npm-cache`,
  };
  return {
    source,
    env,
    async run(program: string, ...args: string[]) {
      const { code, stderr } = await machine.exec(program, args, { cwd: source, env });
      assert.equal(code, 0, stderr);
    },
    [Symbol.dispose]: () => machine[Symbol.dispose](),
  };
}
