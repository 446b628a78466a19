/** Runs a program with this process's own output, and ends this process if it fails. */
export async function runStep(program: string, args: string[], cwd?: string): Promise<void> {
  const { code } = await new Deno.Command(program, { args, cwd }).spawn().status;
  if (code !== 0) Deno.exit(code);
}
