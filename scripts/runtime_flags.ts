import { PERMISSIONS } from "../lib/base/permissions.ts";

/** The flags that the program runs with, under the launcher and in the compiled binary alike. */
export const RUNTIME_FLAGS: readonly string[] = [
  ...PERMISSIONS.map((kind) => `--allow-${kind}`),
  "--no-prompt",
  // The user's own project may have a deno.json, package.json or lockfile.
  "--no-config",
  "--no-lock",
  "--no-npm",
  "--no-remote",
];

/** A young generation large enough that a command never collects, and small enough that a server stays lean. */
export const PROGRAM_V8_FLAGS: readonly string[] = ["--min-semi-space-size=8", "--max-semi-space-size=8"];

/**
 * For the hook, which lives a few milliseconds: cache all of its bytecode, and start no threads, collections or
 * compilers that it would not live to gain from.
 */
export const HOOK_V8_FLAGS: readonly string[] = [
  "--no-lazy",
  "--no-enable-lazy-source-positions",
  "--single-threaded",
  "--min-semi-space-size=8",
  "--jitless",
];
