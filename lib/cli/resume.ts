import { Failure } from "../base/failure.ts";
import { ifPresent } from "../base/files.ts";
import { callerAt } from "../client/caller.ts";
import { resumePrompt } from "../hub/resume_prompt.ts";
import type { Thread } from "../hub/thread.ts";
import type { Command } from "./frame/command.ts";
import { tell } from "./frame/output.ts";
import { reachThreads } from "./shared/hub.ts";

/** How each agent starts an interactive session with a first prompt. */
const AGENTS: Record<string, [program: string, ...flags: string[]]> = {
  claude: ["claude"],
  codex: ["codex"],
  gemini: ["gemini", "--prompt-interactive"],
  cursor: ["cursor-agent"],
};

/** Stored text only picks from the table above. It never names a program itself. */
function agentFor(thread: Thread, chosen: string | undefined): [string, ...string[]] {
  const found = Object.entries(AGENTS).find(([name]) => (chosen ?? thread.source_tool).toLowerCase().includes(name));
  if (found) return found[1];
  const why = chosen
    ? `"${chosen}" is not an agent that it can start`
    : "no agent that it can start has worked on this thread";
  throw new Failure(
    chosen ? "usage" : "invalid",
    `Cannot resume: ${why}. Choose one with --agent (${Object.keys(AGENTS).join(", ")}), or use --print.`,
  );
}

function folderFor({ machine, worktree, branch, title }: Thread, thisMachine: string | undefined): string {
  const elsewhere = "Use --here to start in this folder anyway.";
  if (machine && machine !== thisMachine) {
    throw new Failure(
      "invalid",
      `"${title}" is on the machine ${machine}, in ${worktree}${branch && ` (branch ${branch})`}. ${elsewhere}`,
    );
  }
  if (worktree && !ifPresent(() => Deno.statSync(worktree))) {
    throw new Failure("not_found", `Cannot resume in ${worktree}: that folder is gone. ${elsewhere}`);
  }
  return worktree || Deno.cwd();
}

async function runAgent([program, ...args]: [string, ...string[]], cwd: string): Promise<boolean> {
  const child = ifPresent(() => new Deno.Command(program, { args, cwd }).spawn());
  if (!child) {
    throw new Failure(
      "not_found",
      `Cannot start ${program}: it is not on PATH. Choose another with --agent, or use --print.`,
    );
  }
  // Ctrl-C is for the agent, which shares this terminal.
  Deno.addSignalListener("SIGINT", () => {});
  return (await child.status).success;
}

/** `adhd-hub resume` */
export const command: Command = {
  usage: "[THREAD]",
  about: "Starts it in the thread's worktree. Without THREAD, it resumes the one that `adhd-hub now` shows first.",
  options: {
    agent: { value: "NAME", about: "claude, codex, gemini or cursor (default: the one last used)" },
    here: { about: "Start in this folder, wherever the thread was last worked on" },
    print: { about: "Print the prompt instead of starting anything" },
  },
  async run({ args: [thread_id], on, text }) {
    let thread: Thread | undefined;
    {
      using hub = await reachThreads();
      thread = thread_id
        ? await hub.invoke("read_thread", { thread_id, notes_limit: 1 })
        : (await hub.invoke("get_now", { limit: 1 })).suggestions[0]?.thread;
    }
    if (!thread) throw new Failure("not_found", "Cannot resume: nothing is unfinished.");
    const prompt = resumePrompt(thread);
    const { id, machine, worktree, branch, source_tool } = thread;
    const json = { thread_id: id, prompt, machine, worktree, branch, source_tool };
    if (on("print") || on("json")) return { text: prompt, json };
    const cwd = on("here") ? Deno.cwd() : folderFor(thread, callerAt(".").machine);
    const agent = agentFor(thread, text("agent"));
    const checkedOut = callerAt(cwd).branch;
    if (branch && checkedOut && branch !== checkedOut) {
      await tell(`The thread was on the branch ${branch}, but ${checkedOut} is checked out.`);
    }
    return { text: "", json, failed: !await runAgent([...agent, prompt], cwd) };
  },
};
