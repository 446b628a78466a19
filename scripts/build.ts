// Writes dist/: the bundles of the program and of the hook, a link to Deno, and the launcher that runs them on it.
import * as esbuild from "esbuild";
import { ifPresent } from "../lib/base/files.ts";
import { launcherText } from "./launcher.ts";
import { runStep } from "./run_step.ts";

ifPresent(() => Deno.removeSync("dist", { recursive: true }));
for (const [entry, folder] of [["main.ts", "dist"], ["hooks/hook.ts", "dist/hook"]] as const) {
  await runStep(Deno.execPath(), ["bundle", "--quiet", "--frozen", "--code-splitting", "--outdir", folder, entry]);
}
// Not `deno bundle --minify`: its older esbuild inlines a `using` variable that is read once, and never disposes of it.
await esbuild.build({
  entryPoints: ["dist/**/*.js"],
  outdir: "dist",
  allowOverwrite: true,
  format: "esm",
  minify: true,
});
await esbuild.stop();

// `deno run` reads every module that it can see an import of before it starts, which from the command table is the
// whole product. The launcher's entry hides those imports. `deno compile` needs to see them, and takes main.js.
const opaque = Deno.readTextFileSync("dist/main.js").replace(/import\(("[^"]+")\)/g, "import(String($1))");
Deno.writeTextFileSync("dist/launch.js", opaque);

if (Deno.build.os !== "windows") {
  // Deno lets only a fully trusted script make links.
  await runStep("ln", ["-s", Deno.execPath(), "dist/deno"]);
  Deno.writeTextFileSync("dist/adhd-hub", launcherText("deno=$here/deno"), { mode: 0o755 });
}
