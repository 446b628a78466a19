import { fileURLToPath } from "node:url";
import { Failure, messageOf } from "../base/failure.ts";
import { expandHome } from "../base/folders.ts";
import { callerAt } from "../client/caller.ts";
import { ANSWER_WITHIN_MS } from "../client/remote_link.ts";
import * as fields from "../hub/fields.ts";
import { hubOperations } from "../hub/operations.ts";
import { serveStdio } from "../mcp/stdio.ts";
import type { Command } from "./frame/command.ts";
import { startErrands } from "./mcp_stdio/errands.ts";
import { reachThreads } from "./shared/hub.ts";

/** The folder that a call is about, however the agent spells it. A bad value is left for the Hub to refuse. */
function folderOf(workspacePath: unknown): string {
  const path = fields.path.safeParse(workspacePath).data || ".";
  return path.startsWith("file://") ? fileURLToPath(path) : expandHome(path, Deno.env.toObject());
}

/** `adhd-hub mcp-stdio` */
export const command: Command = {
  about: "Uses the Hub that ADHD_HUB_URL or `adhd-hub connect` names, or else this machine's database.",
  options: { tools: { value: "SET", about: "`all` also offers the less common tools" } },
  async run({ text }) {
    const tools = text("tools") ?? "default";
    if (tools !== "default" && tools !== "all") {
      throw new Failure("usage", `--tools takes "default" or "all", not "${tools}".`);
    }
    let reached;
    try {
      reached = await reachThreads();
    } catch (error) {
      // An agent shows a tool's error to the model and the user, but hides a server that fails to start.
      return serveStdio(hubOperations, tools, () => Promise.reject(new Failure("hub_unavailable", messageOf(error))));
    }
    using hub = reached;
    const errands = startErrands(hub);
    await serveStdio(hubOperations, tools, (name, input, client) => {
      // Read for each call, since the agent may switch branches.
      const caller = callerAt(folderOf(input.workspace_path));
      return hub.link.call(
        name,
        input,
        { ...caller, source_tool: client },
        hub.url ? AbortSignal.timeout(ANSWER_WITHIN_MS) : undefined,
      );
    });
    await errands.stop();
  },
};
