import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Machine } from "../program.ts";

/** Starts the server that setup wrote in one of a project's JSON files. Dispose of it with `await using`. */
export async function startInstalledServer(machine: Machine, cwd: string, file: string) {
  const { command, args } = JSON.parse(Deno.readTextFileSync(`${cwd}/${file}`)).mcpServers["adhd-hub"];
  const client = new Client({ name: "test", version: "0" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env: machine.env }));
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}
