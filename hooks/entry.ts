/** `adhd-hub guard hook` */
export function runHook(_args: string[]): Promise<void> {
  throw new Error("The hook is not built yet.");
}
