// `deno task bench [PART...]` prints a Markdown table for each part, and exits 1 if a target was missed.
import type { Row } from "./measure.ts";

const PARTS: Record<string, () => Promise<{ run(): Promise<Row[]> }>> = {
  hook: () => import("./hook.ts"),
  commands: () => import("./commands.ts"),
  peers: () => import("./peers.ts"),
  server: () => import("./server.ts"),
  operations: () => import("./operations.ts"),
  inbox: () => import("./inbox.ts"),
  dashboard: () => import("./dashboard.ts"),
};

let missed = 0;
for (const name of Deno.args.length ? Deno.args : Object.keys(PARTS)) {
  const load = PARTS[name];
  if (!load) throw new Error(`Cannot run "${name}": the parts are ${Object.keys(PARTS).join(", ")}`);
  const rows = await (await load()).run();
  console.log(`\n### ${name}\n\n| What | Measured | Target |\n|---|---|---|`);
  for (const { what, measured, target = "", met } of rows) {
    console.log(`| ${what} | ${measured} | ${target}${met === false ? " **missed**" : ""} |`);
  }
  missed += rows.filter(({ met }) => met === false).length;
}
console.log(missed ? `\nTargets missed: ${missed}` : "\nEvery target was met.");
Deno.exit(missed ? 1 : 0);
