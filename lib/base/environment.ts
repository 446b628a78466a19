import type { Env } from "./folders.ts";

/** Where the program runs, and the variables that say so. */
export interface Environment {
  kind: "CLOUD_AGENT" | "LOCAL_WORKSPACE";
  signals: string[];
}

/** Tells a throwaway cloud sandbox, where a local database would be lost, from a person's own machine. */
export function detectEnvironment(env: Env): Environment {
  const signals = env.CLAUDE_CODE_REMOTE === "true" ? ["CLAUDE_CODE_REMOTE"] : [];
  return { kind: signals.length ? "CLOUD_AGENT" : "LOCAL_WORKSPACE", signals };
}
