import { parse, TomlError } from "smol-toml";

/** How hard the guard insists. */
export type Mode = typeof MODES[number];
const MODES = ["off", "gentle", "balanced", "strict"] as const;

/** The table `[continuity_guard]`, under the names that users write. */
export interface GuardConfig {
  enabled: boolean;
  mode: Mode;
  max_stop_retries: number;
  checkpoint_after_mutations: number;
  meaningful_edit_files: number;
  stale_state_hours: number;
  /** Whether an `[ADHD]` issue may stand in for the Hub. */
  forge_fallback: boolean;
}

/** What applies where no file says otherwise. */
export const DEFAULT_CONFIG: Readonly<GuardConfig> = {
  enabled: true,
  mode: "balanced",
  max_stop_retries: 2,
  checkpoint_after_mutations: 5,
  meaningful_edit_files: 2,
  stale_state_hours: 48,
  forge_fallback: true,
};

type Check = [expected: string, accepts: (value: unknown) => boolean];

const SWITCH: Check = ["true or false, without quotes", (value) => typeof value === "boolean"];

function wholeNumber(least: number, most: number): Check {
  return [
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
  ];
}

const CHECKS: Record<keyof GuardConfig, Check> = {
  enabled: SWITCH,
  mode: [`one of "${MODES.join('", "')}"`, (value) => MODES.includes(value as Mode)],
  max_stop_retries: wholeNumber(0, 10),
  checkpoint_after_mutations: wholeNumber(1, 10_000),
  meaningful_edit_files: wholeNumber(1, 100),
  stale_state_hours: ["a number above 0", (value) => typeof value === "number" && value > 0],
  forge_fallback: SWITCH,
};

/** What one file says. */
interface ParsedConfig {
  values: Partial<GuardConfig>;
  /** Why the file cannot be used, with its line. */
  problem?: string;
  /** Lines that have no effect, such as a misspelt key. */
  ignored: string[];
}

function lineOf(text: string, key: string): number {
  const lines = text.split("\n");
  const table = lines.findIndex((line) => /^[^#]*continuity.guard/i.test(line));
  const sets = (line: string) => line.split("#")[0]!.split(/[\s"'=.,{}[\]]+/).includes(key);
  return lines.findIndex((line, index) => index >= table && sets(line)) + 1 || table + 1;
}

/** Reads the text of a settings file. `name` is what messages call it. */
export function parseConfig(text: string, name: string): ParsedConfig {
  const broken = (line: number, cause: string) => ({
    values: {},
    problem: `Cannot read ${name}, line ${line}: ${cause}.`,
    ignored: [],
  });
  if (!text) return { values: {}, ignored: [] };
  if (text.includes("\0")) return broken(1, "it is not UTF-8 text. Save it as UTF-8");
  let document;
  try {
    document = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return broken(error.line, error.message.split("\n")[0]!.replace("Invalid TOML document: ", ""));
  }
  const { continuity_guard: table = {}, ...others } = document;
  if (typeof table !== "object" || Array.isArray(table)) {
    return broken(lineOf(text, "continuity_guard"), "continuity_guard must be a table, [continuity_guard]");
  }
  const values: Record<string, unknown> = {};
  const ignored = Object.keys(others).filter((key) => Object.hasOwn(CHECKS, key) || /^continuity.?guard$/i.test(key))
    .map((key) => `${name}: "${key}" has no effect. Settings belong under [continuity_guard].`);
  for (const [key, written] of Object.entries(table)) {
    if (!Object.hasOwn(CHECKS, key)) {
      ignored.push(`${name}, line ${lineOf(text, key)}: "${key}" is not a setting, and has no effect.`);
      continue;
    }
    const [expected, accepts] = CHECKS[key as keyof GuardConfig];
    values[key] = typeof written === "string" ? written.trim().toLowerCase() : written;
    if (!accepts(values[key])) return broken(lineOf(text, key), `${key} must be ${expected}`);
  }
  return { values, ignored };
}
