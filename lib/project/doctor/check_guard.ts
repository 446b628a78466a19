import type { Env } from "../../base/folders.ts";
import type { Repository } from "../../base/git.ts";
import type { Mode } from "../../guard/config.ts";
import { lastHookFailure } from "../../guard/last_failure.ts";
import { loadSettings, turnsGuardOff } from "../../guard/settings.ts";
import { isEnrolled } from "../enrolment.ts";
import type { Verdict } from "./finding.ts";

/** The mode in force, which is `off` when anything switches the guard off, and what there is to say about it. */
interface GuardCheck {
  mode: Mode;
  verdicts: Verdict[];
}

const off = (verdict: Verdict): GuardCheck => ({ mode: "off", verdicts: [verdict] });

/** Checks the guard's settings. `installed` says whether any hook calls it. */
export function checkGuard(repository: Repository | undefined, installed: boolean, env: Env): GuardCheck {
  if (!installed) {
    return off({
      status: isEnrolled(repository) ? "fail" : "info",
      detail: "The continuity guard is not enabled.",
      fix: "Run `adhd-hub setup --continuity-guard` in the project.",
    });
  }
  if (!repository) return off({ status: "fail", detail: "It works only in a git repository.", fix: "Run `git init`." });
  const { config, problem, ignored } = loadSettings(repository);
  if (problem) return off({ status: "fail", detail: problem, fix: "Correct that line. Until then everything passes." });
  if (turnsGuardOff(env.ADHD_HUB_GUARD)) {
    return off({ status: "warn", detail: "ADHD_HUB_GUARD=off is set.", fix: "Unset it, then restart your agents." });
  }
  const mode = config.enabled ? config.mode : "off";
  const verdicts: Verdict[] = [
    { status: "ok", detail: `The continuity guard is installed, in mode ${mode}.` },
    ...ignored.map((detail): Verdict => ({ status: "warn", detail, fix: "Correct or remove that line." })),
  ];
  const failure = lastHookFailure(repository);
  if (failure) {
    verdicts.push({ status: "info", detail: `A hook last passed without judging at ${failure.at}: ${failure.reason}` });
  }
  return { mode, verdicts };
}
