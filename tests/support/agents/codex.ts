import { parse, stringify } from "smol-toml";
import { readText } from "../../../lib/base/files.ts";
import { findRepository } from "../../../lib/base/git.ts";
import type { Machine } from "../program.ts";
import { installedTool } from "../tools.ts";
import { type Driver, eventStream, PROMPT, type Reply } from "./driver.ts";
import { runIsolated } from "./isolated.ts";

const ENV = { SCRIPTED_API_KEY: "dummy-key" };

/** The folder that holds the real `codex`. */
export function codexFolder() {
  const target = `${Deno.build.arch}-unknown-linux-musl`;
  return installedTool(`npm/node_modules/@openai/codex-linux-${process.arch}/vendor/${target}/bin`);
}

function configure(machine: Machine, settings: object) {
  const path = `${machine.home}/.codex/config.toml`;
  Deno.mkdirSync(`${machine.home}/.codex`, { recursive: true });
  Deno.writeTextFileSync(path, stringify({ ...parse(readText(path) ?? ""), ...settings }));
}

/** Does what the user does when Codex asks whether to trust the folder. */
export function trustProject(machine: Machine, cwd: string) {
  configure(machine, {
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    features: { plugins: false, apps: false, daemon_auto_start: false },
    projects: { [findRepository(cwd)!.root]: { trust_level: "trusted" } },
  });
}

/** Does what the user does in `/hooks`: approves each hook that Codex finds, by the hash that Codex gives it. */
export async function trustHooks(machine: Machine, cwd: string) {
  await runIsolated(machine, {
    command: [`${codexFolder()}/codex`, "app-server"],
    cwd,
    env: ENV,
    onStart: (peer) =>
      peer.send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "0" } } }),
    onMessage(message, peer) {
      const { id, result } = message as { id?: number; result: { data: [{ hooks: Record<string, string>[] }] } };
      if (id === 1) peer.send({ id: 2, method: "hooks/list", params: { cwds: [cwd] } });
      if (id !== 2) return;
      const approved = result.data[0].hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]);
      configure(machine, { hooks: { state: Object.fromEntries(approved) } });
      peer.endInput();
    },
  });
}

function outputItem(reply: Reply) {
  if ("say" in reply) {
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: reply.say }] };
  }
  return { type: "custom_tool_call", call_id: `call_${crypto.randomUUID()}`, name: reply.tool, input: reply.input };
}

/** Codex's default models call every tool from JavaScript, which they send to the one tool `exec`. */
function inScript(tool: string, input: object | string) {
  return { tool: "exec", input: `text(await tools.${tool}(${JSON.stringify(input)}))` };
}

/** The real Codex, under `codex exec`, with its shell in the workspace-write sandbox. */
export const codex: Driver = {
  name: "codex",
  write: (path, line) => inScript("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch\n`),
  shell: (cmd) => inScript("exec_command", { cmd }),
  hub: (tool, input = {}) => inScript(`mcp__adhd_hub__${tool}`, input),

  async answer(request, next) {
    const { input }: { input: { type?: string; role?: string }[] } = await request.json();
    const spoken = input.findLastIndex(({ type, role }) => role === "assistant" || type?.endsWith("_call"));
    const item = outputItem(await next(input.slice(spoken + 1)));
    const id = `resp_${crypto.randomUUID()}`;
    return eventStream([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage: { input_tokens: 10, output_tokens: 1, total_tokens: 11 } } },
    ]);
  },

  async prepare({ machine, cwd, modelUrl, transcript }) {
    configure(machine, {
      model_provider: "scripted",
      model_providers: {
        scripted: { name: "scripted", base_url: `${modelUrl}/v1`, env_key: "SCRIPTED_API_KEY", wire_api: "responses" },
      },
      // The test's home is in the temporary folder, which the sandbox would otherwise leave open.
      sandbox_workspace_write: { exclude_slash_tmp: true },
    });
    // Codex starts login shells, which take their PATH from the profile.
    Deno.writeTextFileSync(`${machine.home}/.profile`, `PATH='${machine.env.PATH}'\n`);
    trustProject(machine, cwd);
    await trustHooks(machine, cwd);
    // A script answers at once, so Codex must be told to wait for the server. A real model takes longer than that.
    const wait = ["--config", "mcp_servers.adhd-hub.required=true"];
    return {
      cwd,
      command: [`${codexFolder()}/codex`, "exec", "--json", "--sandbox", "workspace-write", ...wait, PROMPT],
      env: ENV,
      onStart: (peer) => peer.endInput(),
      onMessage(message) {
        const { item } = message as { item?: { type: string; message: string } };
        if (item?.type === "error") transcript.notices.push(item.message);
      },
    };
  },
};
