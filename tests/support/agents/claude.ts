import { installedTool } from "../tools.ts";
import { type Driver, eventStream, mergeInto, PROMPT, type Reply } from "./driver.ts";
import type { Peer } from "./isolated.ts";

/** The parts of Claude Code's `stream-json` output that are read here. */
interface Output {
  type: string;
  subtype?: string;
  content?: string;
  text?: string;
  request_id?: string;
  request?: { subtype: string; tool_name: string; input: object };
}

function messageStream(model: string, reply: Reply) {
  const id = crypto.randomUUID();
  const usage = { input_tokens: 10, output_tokens: 1 };
  const [content_block, delta] = "say" in reply
    ? [{ type: "text", text: "" }, { type: "text_delta", text: reply.say }]
    : [
      { type: "tool_use", id: `toolu_${id}`, name: reply.tool, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
    ];
  return eventStream([
    {
      type: "message_start",
      message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "say" in reply ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ]);
}

/** The real Claude Code, in its default permission mode, with a user who says yes to every prompt. */
export const claude: Driver = {
  name: "claude",
  write: (file_path, line) => ({ tool: "Write", input: { file_path, content: `${line}\n` } }),
  shell: (command) => ({ tool: "Bash", input: { command } }),
  hub: (tool, input = {}) => ({ tool: `mcp__adhd-hub__${tool}`, input }),

  async answer(request, next) {
    if (new URL(request.url).pathname !== "/v1/messages") return Response.json({ input_tokens: 10 });
    const { model, tools, messages }: { model: string; tools?: []; messages: { role: string }[] } = await request
      .json();
    // A request without tools is a side job, such as naming the session.
    if (!tools?.length) return messageStream(model, { say: "Scripted" });
    return messageStream(model, await next(messages.slice(messages.findLastIndex((m) => m.role === "assistant") + 1)));
  },

  prepare({ machine, cwd, modelUrl, transcript, followUps }) {
    const untyped = [PROMPT, ...followUps];
    function typeNext(peer: Peer) {
      const content = untyped.shift();
      if (content) peer.send({ type: "user", message: { role: "user", content } });
      else peer.endInput();
    }
    mergeInto(`${machine.home}/.claude.json`, {
      hasCompletedOnboarding: true,
      projects: { [cwd]: { hasTrustDialogAccepted: true } },
    });
    return {
      cwd,
      command: [
        installedTool(`npm/node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`),
        ...["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
        ...["--permission-mode", "default", "--permission-prompt-tool", "stdio"],
      ],
      env: {
        ANTHROPIC_BASE_URL: modelUrl,
        ANTHROPIC_API_KEY: "dummy-key",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        CLAUDE_CODE_TMPDIR: machine.home,
      },
      onStart: typeNext,
      onMessage(message, peer) {
        const { type, subtype, content, text, request, request_id } = message as Output;
        if (type === "result") typeNext(peer);
        if (subtype === "informational" || subtype === "notification") transcript.notices.push(content ?? text ?? "");
        if (request?.subtype !== "can_use_tool") return;
        transcript.prompts.push(request.tool_name);
        const response = { behavior: "allow", updatedInput: request.input };
        peer.send({ type: "control_response", response: { subtype: "success", request_id, response } });
      },
    };
  },
};
