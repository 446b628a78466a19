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
