import { Failure } from "../lib/base/failure.ts";
import { findRepository } from "../lib/base/git.ts";
import { resolvePath } from "../lib/base/paths.ts";
import { keepOnly } from "../lib/base/permissions.ts";
import type { Hook } from "../lib/guard/decide.ts";
import { diskWorkspace } from "../lib/guard/disk_workspace.ts";
import { failureRecorder } from "../lib/guard/last_failure.ts";
import { isEnforced, loadSettings, turnsGuardOff } from "../lib/guard/settings.ts";
import { openStateFile, updateState } from "../lib/guard/state_file.ts";
import type { Dialect } from "./dialect.ts";
import { dialectNamed } from "./dialects.ts";

/** All that the hook keeps from the time when it could write. */
export interface Sandbox {
  /** The dialect that `--adapter` names. */
  dialect?: Dialect;
  /** Missing where the guard passes everything. */
  hook?: Omit<Hook, "agent">;
  recordFailure?(reason: string, now: number): void;
}

/** `node:util` would cost 4 ms to load. */
function readFlags(args: readonly string[]): { adapter?: string; userLevel: boolean; dir?: string; unknown: boolean } {
  const words = args.flatMap((arg) => arg.startsWith("--adapter=") ? arg.split("=", 2) : arg);
  const flag = words.indexOf("--adapter");
  const adapter = flag < 0 ? undefined : words.splice(flag, 2)[1] ?? "";
  const rest = words.filter((word) => word !== "--private");
  const folders = rest.filter((word) => !word.startsWith("-"));
  const unknown = folders.length < rest.length || (adapter !== undefined && !dialectNamed(adapter));
  return { adapter, userLevel: rest.length < words.length, dir: folders.at(-1), unknown };
}

function prepare(args: readonly string[], sandbox: Sandbox): void {
  const { adapter, userLevel, dir, unknown } = readFlags(args);
  sandbox.dialect = dialectNamed(adapter);
  if (turnsGuardOff(Deno.env.get("ADHD_HUB_GUARD"))) return;
  // Cursor starts a user-level hook in its own settings folder.
  const repository = findRepository(dir || Deno.env.get("CURSOR_PROJECT_DIR") || ".");
  if (!repository) return;
  const settings = loadSettings(repository);
  if (!isEnforced(settings) || (userLevel && !settings.enrolled)) return;
  sandbox.recordFailure = failureRecorder(repository);
  if (unknown) throw new Failure("usage", "Cannot run the hook: unknown flag or adapter. Run `adhd-hub sync-project`.");
  const stateFile = openStateFile(repository);
  sandbox.hook = {
    source: `${adapter ?? "cursor"}${userLevel ? "+" : ""}`,
    config: settings.config,
    workspace: diskWorkspace(repository, resolvePath("/", Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? "")),
    now: Date.now,
    update: (change) => updateState(stateFile, change),
  };
}

/** Notes why the hook passes without judging. Only our own messages are kept: others may quote the payload. */
export function giveUp({ recordFailure }: Sandbox, error: unknown): void {
  const cause = error instanceof Error ? error.name : "an unknown error";
  try {
    recordFailure?.(error instanceof Failure ? error.message : `Cannot run the hook: ${cause}.`, Date.now());
  } catch {
    // The disk that failed the hook can fail this too.
  }
}

/** Opens the files that the hook may write, and then gives up every permission but reading. It never throws. */
export function enterSandbox(args: readonly string[]): Sandbox {
  const sandbox: Sandbox = {};
  try {
    prepare(args, sandbox);
  } catch (error) {
    giveUp(sandbox, error);
  }
  keepOnly(["read"]);
  return sandbox;
}
