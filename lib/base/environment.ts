import type { Env } from "./folders.ts";

/** Where the program runs, and the variables that say so. */
interface Environment {
  kind: "CLOUD_AGENT" | "LOCAL_WORKSPACE";
  signals: string[];
}

/**
 * Variables that only a vendor's own sandbox sets. A wrong match would cut a person off from their local threads, so
 * those that a laptop, an SSH workspace or a dev container can have are left out: CURSOR_AGENT, CURSOR_CODE_REMOTE,
 * CODEX_SANDBOX, COPILOT_AGENT_SESSION_ID, CODESPACES and CI.
 */
const SIGNALS: Record<string, (value: string, env: Env) => boolean> = {
  // Claude Code on the web.
  CLAUDE_CODE_REMOTE: (value) => value === "true",
  // Cursor's managed virtual machines. Only the variable is read; nothing connects to the socket.
  CURSOR_AGENT_SOCKET: (value) => value === "/run/cursor/api.sock",
  // Codex cloud tasks. The editor extension and the desktop app set other values.
  CODEX_INTERNAL_ORIGINATOR_OVERRIDE: (value) => value === "codex_web_agent",
  // Copilot's cloud agent, which runs as an Actions job.
  COPILOT_AGENT_JOB_ID: (_, env) => env.GITHUB_ACTIONS === "true",
};

/** Tells a throwaway cloud sandbox, where a local database would be lost, from a person's own machine. */
export function detectEnvironment(env: Env): Environment {
  const signals = Object.entries(SIGNALS).filter(([name, holds]) => env[name] && holds(env[name], env))
    .map(([name]) => name);
  return { kind: signals.length ? "CLOUD_AGENT" : "LOCAL_WORKSPACE", signals };
}
