import { Failure } from "../../base/failure.ts";
import { homeDir } from "../../base/folders.ts";
import { findLeaks } from "../../base/leaks.ts";
import { diskWorkspace } from "../../guard/disk_workspace.ts";
import type { Call } from "../../guard/event.ts";
import { judge } from "../../guard/judge.ts";
import type { Claim } from "../../guard/judgement.ts";
import { nameable } from "../../guard/record_work.ts";
import type { Command, Invocation } from "../frame/command.ts";
import { strong } from "../frame/output.ts";
import { repositoryAt } from "./target.ts";

const VERDICTS = { none: "not work", tiny: "a tiny edit", work: "work" };

function callOf({ args, text }: Invocation): Call {
  const [path, before, after] = [text("file"), text("old"), text("new")];
  if ((path === undefined) === (args.length === 0)) {
    throw new Failure("usage", "Give either a shell command, in quotes, or --file.");
  }
  // Several arguments have been split by the user's shell already, and must stay apart.
  const quoted = args.map((arg) => `'${arg.replaceAll("'", "'\\''")}'`).join(" ");
  if (path === undefined) return { kind: "shell", command: args.length === 1 ? args[0]! : quoted };
  if (before !== undefined) return { kind: "files", changes: [{ path, replacements: [[before, after ?? ""]] }] };
  return { kind: "files", changes: [after === undefined ? { path } : { path, content: after }] };
}

function describe(claim: Claim): string[] {
  if (claim.kind === "hub") return [`Its receipt counts as evidence: ${claim.effect}.`];
  if (claim.kind === "manual") return [`The hook applies it to the agent's session: ${claim.action}.`];
  if (!claim.marked) return [];
  const leaks = findLeaks(claim.text);
  return [
    leaks.length
      ? `It is denied: the issue holds ${leaks.join(" and ")} (rule issue-leak).`
      : "With the issue's URL in its output, it counts as evidence: pause.",
  ];
}

/** `adhd-hub guard explain` */
export const command: Command = {
  usage: "[COMMAND...]",
  about: "Say how a shell command or an edit would be judged, and by which rule\n\n" +
    "  adhd-hub guard explain 'sed -i s/a/b/ src/a.ts'\n" +
    "  adhd-hub guard explain --file src/a.ts --old teh --new the",
  options: {
    file: { value: "PATH", about: "Judge a write to this file, or with --old and --new an edit" },
    old: { value: "TEXT", about: "The text that the edit replaces (default: the whole file)" },
    new: { value: "TEXT", about: "The text that replaces it" },
  },
  async run(invocation) {
    const call = callOf(invocation);
    const { work, claims } = await judge(call, Deno.cwd(), diskWorkspace(repositoryAt(), homeDir(Deno.env.toObject())));
    const files = [...new Set(nameable(work.files).map(({ path }) => path))].filter(Boolean);
    const notes = claims.flatMap(describe);
    const verdict = `${strong(VERDICTS[work.size])} (rule ${work.rule})${files.length ? `: ${files.join(", ")}` : ""}`;
    return { text: [verdict, ...notes].join("\n"), json: { verdict: work.size, rule: work.rule, files, notes } };
  },
};
