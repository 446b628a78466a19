// Compiles the bundle into dist/release/TARGET/adhd-hub. The one argument is a Deno target; by default, this machine's.
import { runStep } from "./run_step.ts";
import { PROGRAM_V8_FLAGS, RUNTIME_FLAGS } from "./runtime_flags.ts";

const [target = Deno.build.target] = Deno.args;
const folder = `dist/release/${target}`;
Deno.mkdirSync(folder, { recursive: true });
// Deno adds ".exe" for Windows. The bundle has no types left to check.
const output = ["--target", target, "--output", `${folder}/adhd-hub`];
const flags = [...RUNTIME_FLAGS, `--v8-flags=${PROGRAM_V8_FLAGS.join()}`];
await runStep(Deno.execPath(), ["compile", "--no-check", ...flags, ...output, "dist/main.js"]);
