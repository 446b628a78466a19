/** Asks a yes-or-no question. Without a terminal the answer is no. Deno's `confirm` would take "yes" for no. */
export function agrees(question: string): boolean {
  return /^y(?:es)?$/i.test(prompt(`${question} [y/N]`)?.trim() ?? "");
}
