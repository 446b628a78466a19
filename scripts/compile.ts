// Compiles the bundle into dist/release/TARGET/adhd-hub. The one argument is a Deno target; by default, this machine's.
import { runStep } from "./run_step.ts";
import { RUNTIME_FLAGS } from "./runtime_flags.ts";

const [target = Deno.build.target] = Deno.args;
const folder = `dist/release/${target}`;
Deno.mkdirSync(folder, { recursive: true });
// Deno adds ".exe" for Windows. The bundle has no types left to check.
const output = ["--target", target, "--output", `${folder}/adhd-hub`];
await runStep(Deno.execPath(), ["compile", "--no-check", ...RUNTIME_FLAGS, ...output, "dist/main.js"]);
