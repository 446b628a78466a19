import { resolvePath } from "../base/paths.ts";
import { judgeChanges } from "./edits.ts";
import type { Call, McpCall } from "./event.ts";
import { HUB_TOOLS, ISSUE_TOOLS } from "./hub_tools.ts";
import { issueWrite } from "./issues.ts";
import { type Claim, type Judgement, noWork } from "./judgement.ts";
import type { Workspace } from "./workspace.ts";

function mcpClaims({ tool, input }: McpCall): Claim[] {
  const effect = HUB_TOOLS.get(tool);
  if (effect) return [{ kind: "hub", effect }];
  return ISSUE_TOOLS.includes(tool) ? issueWrite(input, input.issue_number ?? input.index) : [];
}

/** Judges a call made in the folder `cwd`. */
export async function judge(call: Call, cwd: string | undefined, workspace: Workspace): Promise<Judgement> {
  const folder = resolvePath(workspace.root, cwd ?? "");
  if (call.kind === "files") return { work: judgeChanges(call.changes, folder, workspace), claims: [] };
  if (call.kind === "mcp") return { work: noWork("mcp-call"), claims: mcpClaims(call) };
  // The parser is most of the hook's code, so only shell calls load it.
  const { judgeShell } = await import("./shell/judge_shell.ts");
  return judgeShell(call.command, folder, workspace);
}
