import type { Dialect } from "../../../hooks/dialect.ts";
import type { Env } from "../../base/folders.ts";
import type { Fields } from "../../guard/json.ts";
import { type HookCommand, wrapperPath, wrapperText } from "../hook_commands.ts";
import type { Part } from "../part.ts";
import { hookEntries } from "../patches/hooks.ts";
import type { Extension } from "../patches/json_text.ts";
import type { ServerPatch } from "../patches/mcp_server.ts";
import { type Patch, wholeFile } from "../patches/patch.ts";

/** How long an agent waits for a hook. A timed-out hook is a pass. */
export const HOOK_TIMEOUT_SECONDS = 10;

/** What goes into one site for one agent. */
export interface Wiring {
  server: { path: string; patch: ServerPatch };
  hooks: { path: string; command: HookCommand };
  others: Part[];
}

/** Everything that setup knows about one agent. */
export interface Agent {
  title: string;
  dialect: Dialect;
  /** What it does not accept in a JSON file, as far as that is known. */
  rejects: readonly Extension[];
  /** The folder of the user's own settings. */
  userFolder(env: Env): string;
  /** The patch for its hooks file. */
  hooks(command: HookCommand): Patch;
  /** Its wiring in a project. Windows has no `sh`, so hooks there name the program itself. */
  project(windows: boolean): Wiring;
  /** Its wiring in the user's own settings. */
  user(windows: boolean, env: Env): Wiring;
  /** The setting that switches all its hooks off, and where it can be besides the hooks files. */
  hooksOff?: { setting: string; pattern: RegExp; alsoIn?: string[] };
  /** Whether it misses a project's hooks when it is launched in a subfolder, whatever setup writes there. */
  topFolderOnly?: boolean;
  /** A call that creates a file, as its hooks get it. */
  writeCall(path: string): Fields;
}

/** The events that get a hook, with their matchers. */
export function hookEvents({ sessionStartEvent, subscriptions }: Dialect): Dialect["subscriptions"] {
  return [{ event: sessionStartEvent }, ...subscriptions];
}

/** Hooks in the shape that Claude Code, Codex and Gemini CLI share: a matcher around a list of handlers. */
export function groupedHooks(
  dialect: Dialect,
  command: HookCommand,
  timeout: (event: string) => number = () => HOOK_TIMEOUT_SECONDS,
): Patch {
  const entries = hookEvents(dialect).map(({ event, matcher }) => {
    const hooks = [{ type: "command", command: command(event), timeout: timeout(event) }];
    return [event, { ...(matcher && { matcher }), hooks }] as const;
  });
  return hookEntries(new Map(entries));
}

/** The agent's copy of the wrapper script, which Windows does without. */
export function wrapperPart(dialect: Dialect, windows: boolean): Part {
  const script = wholeFile(wrapperText(dialect), { exact: true });
  const patch = windows ? { ...script, add: (text: string) => text } : script;
  return { path: wrapperPath(dialect), patch, feature: "guard", executable: !windows };
}
