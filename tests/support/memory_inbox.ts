import type { Env } from "../../lib/base/folders.ts";
import { forgeOperations } from "../../lib/forge/operations.ts";
import { ownCall } from "../../lib/hub/context.ts";
import { memoryHub } from "../../lib/hub/open_hub.ts";
import { invoker } from "../../lib/hub/operation.ts";
import { hubOperations } from "../../lib/hub/operations.ts";
import { selectThreads } from "../../lib/hub/threads.ts";
import { FakeGitHub, GITHUB_TOKEN } from "./fake_github.ts";

/** A Hub in memory whose inbox reads `o/r` and allows alice. Without a loopback `url`, it uses no network at all. */
export async function memoryInbox({ github = new FakeGitHub(), url = "", env = {} as Env } = {}) {
  const clock = { time: Date.parse("2026-06-01T00:00:00Z") };
  const hub = { ...memoryHub(() => new Date(clock.time), env), ...!url && { fetch: github.fetch } };
  const invoke = invoker({ ...hubOperations, ...forgeOperations }, ownCall(hub));
  const base_url = url || "https://github.test";
  await invoke("add_inbox_repository", { repo: "o/r", provider: "github", base_url, token: GITHUB_TOKEN });
  await invoke("allow_inbox_author", { login: "Alice" });
  return {
    github,
    hub,
    clock,
    invoke,
    threads: () => selectThreads(hub.store, "ORDER BY n"),
    /** Imports, and gives each issue's reason or else its outcome. */
    outcomes: async () => (await invoke("import_inbox", {})).issues.map(({ outcome, reason }) => reason ?? outcome),
    /** Whether any row of these tables, or of all ordinary ones, holds the text. */
    holds(text: string, tables = hub.store.column<string>("SELECT name FROM pragma_table_list WHERE type = 'table'")) {
      return tables.some((table) => JSON.stringify(hub.store.all(`SELECT * FROM ${table}`)).includes(text));
    },
  };
}
