import { type Machine, ROOT } from "../../tests/support/program.ts";

/** A folder whose `adhd-hub` is the same launcher, on a program that does nothing. */
export function emptyProgram(machine: Machine): string {
  const folder = `${machine.home}/empty`;
  Deno.mkdirSync(`${folder}/hook`, { recursive: true });
  Deno.copyFileSync(`${ROOT}/dist/adhd-hub`, `${folder}/adhd-hub`);
  Deno.symlinkSync(Deno.execPath(), `${folder}/deno`);
  for (const entry of ["launch.js", "hook/hook.js"]) Deno.writeTextFileSync(`${folder}/${entry}`, "");
  return folder;
}
