import { Failure } from "../base/failure.ts";
import { currentBranch, findRepository, type Repository } from "../base/git.ts";
import { checkedValues, composeHandoff, refuseLeaks } from "../forge/handoff/compose.ts";
import { earlierHandoff, numberedHandoff, valuesOf } from "../forge/handoff/earlier_issue.ts";
import { fileHandoff } from "../forge/handoff/file_handoff.ts";
import { filedHandoffs, rememberHandoff } from "../forge/handoff/filed_list.ts";
import { hasLabel, HUB_LABEL } from "../forge/marks.ts";
import { repositoryUrl } from "../forge/repository.ts";
import { loadSettings } from "../guard/settings.ts";
import type { Command, Invocation } from "./frame/command.ts";
import { tell } from "./frame/output.ts";
import { reachForge } from "./handoff/reach_forge.ts";
import { FIELD_OPTIONS, fieldsGiven } from "./shared/field_options.ts";

function labelsOf(invocation: Invocation): string[] {
  const labels = ["project", "source"].flatMap((kind) => {
    const value = invocation.text(kind)?.trim();
    return value ? `${kind}:${value}` : [];
  });
  for (const label of labels) refuseLeaks("a label", label);
  return [HUB_LABEL, ...labels];
}

function checkAllowed(clone: Repository): void {
  const { config, problem } = loadSettings(clone);
  // A file that cannot be read may be the one that says no.
  if (problem) throw new Failure("invalid", problem);
  if (config.forge_fallback) return;
  const remedy = "Tell the user that continuity was not saved.";
  throw new Failure("forbidden", `Cannot file the handoff: forge_fallback is off in this repository. ${remedy}`);
}

/** `adhd-hub handoff` */
export const command: Command = {
  usage: "[TITLE...]",
  about: "The Hub makes a thread of the issue at its next import. A later handoff with the same title or goal, or\n" +
    "with no title on the same branch, updates that issue and keeps the values that it does not give.",
  options: {
    ...FIELD_OPTIONS,
    project: { about: "The Hub's project, if it is not this repository's", value: "SLUG" },
    source: { about: "The agent, such as codex, cursor or claude-code", value: "NAME" },
    print: { about: "Print the title and body, and file nothing" },
    issue: { about: "Update this earlier handoff", value: "NUMBER" },
    new: { about: "Open another issue, even if an earlier one matches" },
    repo: { about: "File there, and not on the git remote", value: "URL" },
    provider: { about: "github or gitea (default: gitea for any host but github.com)", value: "NAME" },
  },
  async run(invocation) {
    const given = fieldsGiven(invocation);
    const values = checkedValues({ ...given, title: given.title ?? invocation.args.join(" ") });
    const labels = labelsOf(invocation);
    const number = invocation.integer("issue");
    if (!Object.keys(values).length) throw new Failure("usage", "Missing TITLE.");
    if (number !== undefined && invocation.on("new")) throw new Failure("usage", "Give --issue or --new, not both.");
    if (invocation.on("print")) {
      const { title, body } = composeHandoff(values);
      return { text: `${title}\n\n${body.trimEnd()}`, json: { title, body, labels } };
    }

    const clone = findRepository(".");
    if (clone) checkAllowed(clone);
    const client = await reachForge(invocation, clone, Deno.env.toObject());
    const repository = repositoryUrl(client.repository);
    const branch = clone && currentBranch(clone);
    const filed = clone ? filedHandoffs(clone).filter((other) => other.repository === repository) : [];
    let earlier;
    if (number !== undefined) earlier = await numberedHandoff(client, number);
    else if (!invocation.on("new")) earlier = await earlierHandoff(client, values, filed, branch);
    const issue = await fileHandoff(client, values, labels, earlier);

    const { title, goal } = valuesOf(issue);
    const remembered = clone && rememberHandoff(clone, { repository, number: issue.number, branch, title, goal });
    const missing = earlier ? [] : labels.filter((label) => !hasLabel(issue.labels, label.toLowerCase()));
    if (missing.length) {
      await tell(`The token may not set labels, so it has no ${missing.join(", ")}. The title is enough.`);
    }
    await tell(`${earlier ? "Updated" : "Filed"} the handoff. It is not on the Hub until the next import.`);
    if (!remembered) await tell(`To update it, add --issue ${issue.number}.`);
    return {
      text: issue.url,
      json: { url: issue.url, number: issue.number, updated: Boolean(earlier), labels: issue.labels },
    };
  },
};
