import type { Repository } from "../base/git.ts";
import { DEFAULT_CONFIG, type GuardConfig, parseConfig } from "./config.ts";
import { readSmallFile } from "./small_file.ts";

/** The project's settings file, at the top of the work tree. */
export const CONFIG_FILE = "adhd-hub.toml";

/** What a new `adhd-hub.toml` holds. */
export const CONFIG_TEXT = `[continuity_guard]
enabled = true
mode = "balanced" # off, gentle, balanced or strict
max_stop_retries = 2
checkpoint_after_mutations = 5
`;

/** What a new private enrolment holds. It takes the same settings as `adhd-hub.toml`, and wins over it. */
export const ENROLMENT_TEXT =
  `# While this file exists, your own agents are guarded in this repository and its worktrees.
[continuity_guard]
forge_fallback = false
`;

/** The guard's folder, which all worktrees share and git never tracks. */
export function guardDir({ commonDir }: Repository): string {
  return `${commonDir}/adhd-hub`;
}

/** The file that enrols a repository for user-level hooks. */
export function enrolmentPath(repository: Repository): string {
  return `${guardDir(repository)}/private.toml`;
}

/** The settings in force in a repository. */
export interface Settings {
  config: GuardConfig;
  /** Whether `setup --private` enrolled it. */
  enrolled: boolean;
  /** Why a settings file cannot be used, with its line. The hook then passes everything. */
  problem?: string;
  /** Lines that have no effect, such as a misspelt key. */
  ignored: string[];
}

/** Reads `adhd-hub.toml` and the private enrolment. Either may be missing. */
export function loadSettings(repository: Repository): Settings {
  const enrolment = readSmallFile(enrolmentPath(repository));
  const enrolled = enrolment !== undefined;
  const text = readSmallFile(`${repository.root}/${CONFIG_FILE}`) ?? "";
  // The file as setup wrote it only states the defaults, so most hook calls need not parse it.
  const shared = parseConfig(text === CONFIG_TEXT ? "" : text, CONFIG_FILE);
  const own = parseConfig(enrolment ?? "", enrolmentPath(repository));
  return {
    config: { ...DEFAULT_CONFIG, ...shared.values, ...(enrolled && { forge_fallback: false }), ...own.values },
    enrolled,
    problem: shared.problem ?? own.problem,
    ignored: [...shared.ignored, ...own.ignored],
  };
}

/** Whether the hook judges anything under these settings. */
export function isEnforced({ config, problem }: Settings): boolean {
  return config.enabled && config.mode !== "off" && !problem;
}

/** Whether the variable `ADHD_HUB_GUARD`, with this value, turns the guard off. */
export function turnsGuardOff(value: string | undefined): boolean {
  return value?.toLowerCase() === "off";
}
