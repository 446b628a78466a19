// Packs the bundle as dist/adhd-hub-VERSION.tgz, an npm package that takes its runtime from the `deno` package.
import denoVersion from "../.deno-version" with { type: "text" };
import { VERSION } from "../lib/base/version.ts";
import { launcherText } from "./launcher.ts";
import { runStep } from "./run_step.ts";

// The `deno` command that npm links is a Node script until an install script replaces it, and those are often turned
// off. So this finds the executable itself, in the platform's package: inside ours, or beside it.
const FIND_DENO = `for deno in "$here"/node_modules/@deno/*/deno "$here"/../deno/../@deno/*/deno ""; do
  [ -x "$deno" ] && break
done
if [ -z "$deno" ]; then
  echo "Cannot start adhd-hub: npm installed no Deno for this system. Install it again, with optional dependencies." >&2
  exit 1
fi`;

const manifest = {
  name: "adhd-hub",
  version: VERSION,
  description: "Keeps your place in half-finished work across coding agents",
  type: "module",
  bin: { "adhd-hub": "adhd-hub" },
  files: ["*.js", "hook"],
  os: ["linux", "darwin"],
  dependencies: { deno: denoVersion.trim() },
};

const stage = Deno.makeTempDirSync({ prefix: "adhd-hub-package-" });
addEventListener("unload", () => Deno.removeSync(stage, { recursive: true }));
await runStep("cp", ["-R", "dist/.", stage]);
Deno.writeTextFileSync(`${stage}/adhd-hub`, launcherText(FIND_DENO));
Deno.writeTextFileSync(`${stage}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
await runStep("npm", ["pack", "--loglevel", "error", "--pack-destination", Deno.realPathSync("dist")], stage);
