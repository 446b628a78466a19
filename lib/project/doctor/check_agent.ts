import type { Env } from "../../base/folders.ts";
import type { Mode } from "../../guard/config.ts";
import type { Agent, Wiring } from "../agents/agent.ts";
import { AGENTS } from "../agents/agents.ts";
import { LOCAL_SETTINGS } from "../agents/claude.ts";
import { faultIn } from "../audit.ts";
import { outOfDate } from "../drift.ts";
import type { AgentName, Site } from "../part.ts";
import { ON_WINDOWS } from "../sites.ts";
import { type Installation, partsFor, textAt } from "../survey.ts";
import { unreadableFiles } from "../unreadable.ts";
import { codexObstacle } from "./codex_trust.ts";
import type { Verdict } from "./finding.ts";
import { tryHooks } from "./try_hooks.ts";

/** One site that wires a project. */
export interface Examined {
  site: Site;
  installation: Installation;
  /** The top of the project, also when the site is the user's settings. */
  root: string;
  mode: Mode;
  /** The command that repairs the site. */
  repair: string;
}

const ENFORCED: Record<Mode, string> = {
  off: "Its hooks run, but the guard is off, so nothing is enforced.",
  gentle: "Guarded (gentle): work with no thread gets a reminder, and a stop with unsaved work one follow-up.",
  balanced: "Guarded (balanced): work with no thread is denied, and a stop with unsaved work is sent back.",
  strict: "Guarded (strict): work with no thread or past a due checkpoint is denied, and an unsaved stop is sent back.",
};

function switchedOff({ hooksOff, ...agent }: Agent, { hooks }: Wiring, site: Site, env: Env): Verdict | undefined {
  const files = [hooks.path, agent.user(ON_WINDOWS, env).hooks.path, ...hooksOff?.alsoIn ?? []];
  const file = hooksOff && files.find((path) => hooksOff.pattern.test(textAt(site, path)));
  if (!file) return undefined;
  const detail = `${hooksOff.setting} in ${file} stops every hook, so nothing is enforced.`;
  return { status: "fail", detail, fix: "Remove that setting." };
}

async function enforcement(name: AgentName, wiring: Wiring, examined: Examined, env: Env): Promise<Verdict> {
  const { site, installation, root, mode } = examined;
  if (!installation.features.includes("guard")) {
    return { status: "ok", detail: "Advisory: it has the Hub's tools and instructions, and nothing is enforced." };
  }
  const fault = await tryHooks(AGENTS[name], wiring, site.kind === "user", env);
  if (fault) {
    const fix = "Make sure that this version of adhd-hub is the first on PATH.";
    return { status: "fail", detail: `${fault} Nothing is enforced.`, fix };
  }
  const obstacle = name === "codex"
    ? await codexObstacle({ cwd: root, env })
    : switchedOff(AGENTS[name], wiring, site, env);
  return obstacle ?? { status: mode === "off" ? "info" : "ok", detail: ENFORCED[mode] };
}

/** Says what is enforced for one agent, after running its hooks. */
export async function checkAgent(name: AgentName, examined: Examined, env: Env): Promise<Verdict[]> {
  const { site, installation, repair } = examined;
  const agent = AGENTS[name];
  const wiring = site.kind === "user" ? agent.user(ON_WINDOWS, env) : agent.project(ON_WINDOWS);
  const parts = partsFor(site, installation).filter((part) => part.agent === name);
  const faults = outOfDate(site, parts.filter(({ local }) => !local));
  const verdicts: Verdict[] = [
    ...faults.map((fault) => ({
      detail: faultIn(fault),
      fix: fault.problem ? `Correct that file. ${repair}` : repair,
    })),
    ...unreadableFiles(site, parts).map((detail) => ({ detail, fix: "Save that file as plain JSON." })),
  ].map((verdict) => ({ status: "fail", ...verdict }));
  if (!verdicts.length) verdicts.push(await enforcement(name, wiring, examined, env));

  if (!faults.length && !wiring.server.patch.isOurs(textAt(site, wiring.server.path))) {
    verdicts.push({
      status: "info",
      detail: `The adhd-hub server in ${wiring.server.path} is your own, and was not tried.`,
    });
  }
  return verdicts;
}

/** Says so when an agent that is launched in a subfolder would miss its hooks. */
export function checkSubfolders(name: AgentName, { site, installation, repair }: Examined): Verdict[] {
  if (site.kind === "user" || !installation.features.includes("guard")) return [];
  const detail = "Launched in a subfolder, it is not guarded.";
  if (AGENTS[name].topFolderOnly) {
    return [{ status: "info", detail, fix: "Launch it at the top, or run `adhd-hub setup --private` as well." }];
  }
  const local = site.parts.filter(({ agent, path }) => agent === name && path === LOCAL_SETTINGS);
  return outOfDate(site, local).length ? [{ status: "warn", detail, fix: repair }] : [];
}
