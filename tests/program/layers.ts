import assert from "node:assert/strict";
import { ROOT } from "../support/program.ts";

/** From the top down. A folder imports only itself and lower levels. */
const LEVELS = [["main.ts"], ["cli"], ["server"], ["ui", "mcp"], ["forge", "project"], ["hooks", "client"], [
  "hub",
  "guard",
], ["base", "skills"]];

const folderOf = (url: string) =>
  url.startsWith("file:")
    ? decodeURIComponent(new URL(url).pathname).slice(ROOT.length + 1).replace(/^lib\//, "").split("/")[0]!
    : undefined;
const levelOf = (folder: string) => LEVELS.findIndex((level) => level.includes(folder));

Deno.test("imports point one way, and heavy libraries stay in their own folders", async () => {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["info", "--json", "main.ts"], cwd: ROOT })
    .output();
  const imports: [from: string, to: string | undefined, file: string, specifier: string][] = [];
  for (const { specifier: file, dependencies = [] } of JSON.parse(new TextDecoder().decode(stdout)).modules) {
    const from = folderOf(file);
    for (const { specifier, code, type } of from ? dependencies : []) {
      imports.push([from!, folderOf((code ?? type).specifier), file, specifier]);
    }
  }
  assert.ok(imports.length > 500);
  const wrong = imports.filter(([from, to, , specifier]) => {
    if (to) return to !== from && (levelOf(to) <= levelOf(from) || (from === "hooks" && to === "hub"));
    if (specifier.startsWith("@modelcontextprotocol")) return from !== "mcp";
    return (from === "hooks" || from === "guard") && /^(node:|zod)/.test(specifier);
  });
  assert.deepEqual(wrong, []);
});
