import { asFailure, Failure } from "../base/failure.ts";
import { callerAt } from "../client/caller.ts";
import { chooseLink, type ChosenLink, failingLink } from "../client/choose_link.ts";
import { ANSWER_WITHIN_MS } from "../client/remote_link.ts";
import { hubOperations } from "../hub/operations.ts";
import { serveStdio } from "../mcp/stdio.ts";
import type { Command } from "./command.ts";

/** `adhd-hub mcp-stdio` */
export const command: Command = {
  about: "Uses the Hub that ADHD_HUB_URL or `adhd-hub connect` names, or else this machine's database.",
  options: { tools: { value: "SET", about: "`all` also offers the less common tools" } },
  async run({ text }) {
    const tools = text("tools") ?? "default";
    if (tools !== "default" && tools !== "all") {
      throw new Failure("usage", `--tools takes "default" or "all", not "${tools}".`);
    }
    // An agent shows a tool's error to the model and the user, but hides a server that fails to start.
    const chosen: ChosenLink = await chooseLink(Deno.env.toObject(), () => Promise.resolve(hubOperations))
      .catch((error) => ({
        local: false,
        link: failingLink(new Failure("hub_unavailable", asFailure(error).message)),
      }));
    using link = chosen.link;
    await serveStdio(hubOperations, tools, (name, input, client) => {
      const folder = typeof input.workspace_path === "string" && input.workspace_path.trim() || ".";
      return link.call(
        name,
        input,
        { ...callerAt(folder), source_tool: client },
        chosen.url ? AbortSignal.timeout(ANSWER_WITHIN_MS) : undefined,
      );
    });
  },
};
