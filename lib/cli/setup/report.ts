// How setup, sync-project and the uninstall commands show what they did.
import type { Env } from "../../base/folders.ts";
import { AGENTS } from "../../project/agents/agents.ts";
import { findProgram, pathAdvice } from "../../project/find_program.ts";
import type { FileChange } from "../../project/plan.ts";
import type { SetupReport } from "../../project/set_up.ts";
import type { Outcome } from "../frame/command.ts";
import { strong } from "../frame/output.ts";
import { columns, paragraphs } from "../shared/layout.ts";

const isChange = ({ action }: FileChange) => action !== "keep";

function listing(changes: FileChange[], preview: boolean): string {
  const made = changes.filter((change) => isChange(change) && !change.problem);
  const problems = changes.flatMap(({ problem }) => problem ?? []);
  return paragraphs(
    columns(made.map(({ action, path }) => [preview ? `would ${action}` : `${action}d`, path])),
    problems.length > 0 && [...problems, "Such a file is left alone. Fix it, then run this again."].join("\n"),
  );
}

function nextSteps({ agents, features, changes, inRepository }: SetupReport): string[] {
  const touched = (pattern: RegExp) => changes.some((change) => isChange(change) && pattern.test(change.path));
  const guarded = features.includes("guard");
  return [
    guarded && !inRepository && "Run `git init` here: the guard works only in a git repository.",
    agents.includes("codex") && touched(/codex[^/]*\/(?:hooks\.json|config\.toml)$/) &&
    `In Codex, trust this folder${guarded ? ", then approve the hooks in /hooks" : ""}.`,
    touched(/\.cursor\/mcp\.json$/) && "In Cursor, enable the adhd-hub server and allow its tools when asked.",
    "Restart any running agent. `adhd-hub doctor` checks the result.",
    !guarded && "Agents may skip instructions. `adhd-hub setup --continuity-guard` holds them to their thread.",
  ].filter((step) => typeof step === "string");
}

function setupHeadline(report: SetupReport, preview: string | undefined, failed: boolean): string {
  const { root, agents, features, changes } = report;
  const whom = agents.map((name) => AGENTS[name].title).join(", ") || "agents that read AGENTS.md";
  const what = `${report.private ? "privately " : ""}for ${whom}${
    features.includes("guard") ? ", with the guard" : ""
  }`;
  if (!changes.some(isChange)) return `${root} is up to date: set up ${what}.`;
  if (!preview) return `${root} is ${failed ? "partly " : ""}set up ${what}.`;
  return `${root} is not up to date. Nothing was written; to write this, run the command without --${preview}.`;
}

/** The outcome of a setup that ran, or with `preview` of one that would. */
export function setupOutcome(report: SetupReport, preview: "dry-run" | "check" | undefined, env: Env): Outcome {
  const { changes } = report;
  const changed = changes.some(isChange);
  const failed = preview === "check" ? changed : changes.some(({ problem }) => problem);
  const advice = preview || findProgram("adhd-hub", env) ? undefined : pathAdvice();
  const text = paragraphs(
    strong(setupHeadline(report, preview, failed)),
    listing(changes, Boolean(preview)),
    report.unreadable.map(strong).join("\n"),
    advice && `${strong(advice.problem)}\n${advice.fix}`,
    changed && !preview && nextSteps(report).join("\n"),
  );
  return { text, json: { ...report, dry_run: Boolean(preview), path_advice: advice }, failed };
}

/** The outcome of an uninstall. `what` is the thing removed, such as "the guard". */
export function removalOutcome(what: string, all: FileChange[], dryRun: boolean): Outcome {
  const changes = all.filter(isChange);
  const failed = changes.some(({ problem }) => problem);
  const headline = !changes.length
    ? "There is nothing to remove."
    : dryRun
    ? "Nothing was written."
    : `Removed ${failed ? "part of " : ""}${what}. Your threads are untouched.`;
  return { text: paragraphs(strong(headline), listing(changes, dryRun)), json: { changes, dry_run: dryRun }, failed };
}
