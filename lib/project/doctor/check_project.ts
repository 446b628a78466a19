import type { Env } from "../../base/folders.ts";
import { AGENT_NAMES, AGENTS, agentsFound } from "../agents/agents.ts";
import { faultIn } from "../audit.ts";
import { outOfDate } from "../drift.ts";
import { isEnrolled } from "../enrolment.ts";
import type { AgentName } from "../part.ts";
import { type Project, projectSite, userSite } from "../sites.ts";
import { partsFor, survey } from "../survey.ts";
import { checkAgent, checkSubfolders, type Examined } from "./check_agent.ts";
import { checkGuard } from "./check_guard.ts";
import { about, type Finding, type Verdict } from "./finding.ts";

function checkInstructions({ site, installation, root, repair }: Examined): Verdict {
  const shared = partsFor(site, installation).filter(({ agent, feature }) => !agent && feature !== "guard");
  const faults = outOfDate(site, shared).map(faultIn);
  if (faults.length) return { status: "fail", detail: faults.join("\n"), fix: repair };
  return { status: "ok", detail: `${root} is set up${site.kind === "user" ? " privately" : ""}.` };
}

/** Checks a project's files, its guard and each of its agents. A project that is not set up is no fault. */
export async function checkProject(project: Project, env: Env): Promise<Finding[]> {
  const { root, repository } = project;
  const [shared, own] = [projectSite(project), userSite(env)];
  const installed = [shared, own].map((site) => ({ site, installation: survey(site) }))
    .filter(({ site, installation }) =>
      site === own ? isEnrolled(repository) : installation.managed && root !== own.root
    );
  if (!installed.length) {
    const detail = `${root} is not set up, and the continuity guard is not enabled.`;
    return about("Project", [{ status: "info", detail, fix: "Run `adhd-hub setup --continuity-guard` in a project." }]);
  }
  const guard = checkGuard(
    repository,
    installed.some(({ installation }) => installation.features.includes("guard")),
    env,
  );
  const sites = installed.map(({ site, installation }): Examined => {
    const repair = `Run \`adhd-hub sync-project${site === own ? " --private" : ""}\` in the project.`;
    return { site, installation, root, mode: guard.mode, repair };
  });

  const found = agentsFound(root, env);
  async function verdictsOn(name: AgentName): Promise<Verdict[]> {
    const wired = sites.filter(({ installation }) => installation.agents.includes(name));
    const verdicts = (await Promise.all(wired.map((examined) => checkAgent(name, examined, env)))).flat();
    // A private setup comes last, and covers subfolders whatever the shared files do.
    const last = wired.at(-1);
    if (last) return [...verdicts, ...checkSubfolders(name, last)];
    const fix = `Run \`adhd-hub setup --agents ${name}\` in the project.`;
    return found.includes(name) ? [{ status: "info", detail: "It is in use here, but not wired.", fix }] : [];
  }
  const agents = await Promise.all(AGENT_NAMES.map(async (name) => about(AGENTS[name].title, await verdictsOn(name))));
  return [...about("Project", sites.map(checkInstructions)), ...about("Guard", guard.verdicts), ...agents.flat()];
}
