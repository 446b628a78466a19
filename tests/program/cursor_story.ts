// Cursor cannot run offline, so this test plays its part: it follows the installed files, matchers included.
import assert from "node:assert/strict";
import { startInstalledServer } from "../support/agents/tool_client.ts";
import { cursorPayloads, readAnswer } from "../support/hook_payloads.ts";
import { installedHooks } from "../support/installed_hooks.ts";
import { Machine } from "../support/program.ts";

for (const setup of ["--continuity-guard", "--private"]) {
  Deno.test(`after setup ${setup}, Cursor's payloads follow the main story`, async () => {
    using machine = new Machine();
    const root = await machine.repository("my app");
    await machine.json(["setup", setup], { cwd: root });
    const [site, cwd] = setup === "--private" ? [machine.home, `${machine.home}/.cursor`] : [root, root];
    await using server = await startInstalledServer(machine, site, ".cursor/mcp.json");

    async function raise(payload: Record<string, unknown>) {
      const hook = installedHooks(site).find(({ event }) => event === payload.hook_event_name)!;
      assert.match(String(payload.tool_name), RegExp(hook.matcher ?? ""));
      const options = { cwd, stdin: JSON.stringify(payload), env: { CURSOR_PROJECT_DIR: root } };
      return readAnswer((await machine.exec("sh", ["-c", hook.command], options)).stdout);
    }
    const cursor = cursorPayloads(root);
    async function hub(name: string, input: object) {
      const { content, structuredContent } = await server.callTool({
        name,
        arguments: { workspace_path: root, ...input },
      });
      await raise(cursor.call(`MCP:${name}`, input, { content }).after);
      return structuredContent as { thread_id: string };
    }

    assert.match((await raise(cursor.write().before)).block!, /upsert_progress/);
    const { thread_id } = await hub("upsert_progress", { title: "Fix login redirect" });
    assert.deepEqual(await raise(cursor.write().before), {});
    await raise(cursor.write().after);
    assert.match((await raise(cursor.stop())).block!, /pause_thread/);
    await hub("pause_thread", { thread_id, next_step: "Open login.ts" });
    assert.deepEqual(await raise(cursor.stop("completed", 1)), {});

    const next = cursorPayloads(root, "c2");
    assert.match((await raise(next.event("sessionStart"))).remind!, /Open login\.ts/);
    assert.ok((await raise(next.write().before)).block);
  });
}
