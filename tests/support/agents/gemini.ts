import { installedTool } from "../tools.ts";
import { type Driver, eventStream, mergeInto, PROMPT } from "./driver.ts";
import { nodeProgram } from "./isolated.ts";

function candidate(part: object) {
  return {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 1, totalTokenCount: 11 },
  };
}

/** The real Gemini CLI, headless. It may edit files and use its shell, and hides any other tool that needs a prompt. */
export const gemini: Driver = {
  name: "gemini",
  write: (file_path, line) => ({ tool: "write_file", input: { file_path, content: `${line}\n` } }),
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  hub: (tool, input = {}) => ({ tool: `mcp_adhd-hub_${tool}`, input }),

  async answer(request, next) {
    if (request.url.includes(":countTokens")) return Response.json({ totalTokens: 10 });
    if (!request.url.includes(":streamGenerateContent")) return Response.json(candidate({ text: "{}" }));
    const { contents }: { contents: { role: string }[] } = await request.json();
    const reply = await next(contents.slice(contents.findLastIndex(({ role }) => role === "model") + 1));
    const part = "say" in reply ? { text: reply.say } : { functionCall: { name: reply.tool, args: reply.input } };
    return eventStream([candidate(part)]);
  },

  prepare({ machine, cwd, modelUrl }) {
    mergeInto(`${machine.home}/.gemini/settings.json`, {
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
    });
    mergeInto(`${machine.home}/.gemini/trustedFolders.json`, { [cwd]: "TRUST_FOLDER" });
    return {
      cwd,
      command: [
        nodeProgram(),
        installedTool("npm/node_modules/@google/gemini-cli/bundle/gemini.js"),
        ...["--prompt", PROMPT, "--model", "gemini-2.5-pro", "--approval-mode", "auto_edit"],
        ...["--allowed-tools", "run_shell_command"],
      ],
      env: { GEMINI_API_KEY: "dummy-key", GOOGLE_GEMINI_BASE_URL: modelUrl, TMPDIR: machine.home },
      onStart: (peer) => peer.endInput(),
    };
  },
};
