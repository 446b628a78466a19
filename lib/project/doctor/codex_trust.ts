import { messageOf } from "../../base/failure.ts";
import { VERSION } from "../../base/version.ts";
import { fieldsOf, listOf } from "../../guard/json.ts";
import { findProgram } from "../find_program.ts";
import { isOurHook } from "../patches/hooks.ts";
import { converse, type Surroundings } from "./child.ts";
import type { Verdict } from "./finding.ts";

const APPROVE = "Start `codex` in this project, trust the folder, and approve the adhd-hub hooks in /hooks.";

/** Why Codex would skip our hooks, which it does in silence. Only Codex can compute the hashes that it trusts. */
export async function codexObstacle(where: Surroundings): Promise<Verdict | undefined> {
  try {
    const program = findProgram("codex", where.env);
    if (!program) throw new Error("codex is not on PATH");
    const { data } = await converse([program, "app-server"], [
      { id: 1, method: "initialize", params: { clientInfo: { name: "adhd-hub-doctor", version: VERSION } } },
      { method: "initialized" },
      { id: 2, method: "hooks/list", params: { cwds: [where.cwd] } },
    ], where);
    const hooks = listOf(fieldsOf(listOf(data)[0]).hooks).filter(isOurHook).map(fieldsOf);
    if (hooks.length && hooks.every(({ trustStatus, enabled }) => trustStatus === "trusted" && enabled)) return;
    const cause = hooks.length ? "Its hooks are not yet trusted, or are switched off" : "It does not trust this folder";
    return { status: "fail", detail: `${cause}, so nothing is enforced.`, fix: APPROVE };
  } catch (error) {
    return { status: "warn", detail: `Cannot tell whether it trusts the hooks: ${messageOf(error)}.`, fix: APPROVE };
  }
}
