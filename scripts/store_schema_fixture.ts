// Stores a database of the newest schema version, with rows in every table, for tests/program/faults_schema.ts.
// After adding a migration, run `deno run -A scripts/store_schema_fixture.ts`. A released version's file never changes.
import { backup } from "node:sqlite";
import { ownCall } from "../lib/hub/context.ts";
import { invoker } from "../lib/hub/operation.ts";
import { hubOperations } from "../lib/hub/operations.ts";
import { MIGRATIONS } from "../lib/hub/schema.ts";
import { BOB } from "../tests/support/fake_github.ts";
import { memoryInbox } from "../tests/support/memory_inbox.ts";

const { hub, github, invoke } = await memoryInbox();
const place = { machine: "laptop", worktree: "/home/alice/shop", branch: "main", source_tool: "claude-code" };
const caller = {
  ...place,
  workspace_path: place.worktree,
  repo_url: "https://github.test/o/shop",
  in_repository: true,
};
const agent = invoker(hubOperations, { ...ownCall(hub), caller });

const { thread_id } = await agent("upsert_thread", {
  title: "Fix login redirect",
  goal: "Users return to their page",
  next_steps: ["Encode returnTo", "Add a test"],
  content: "The cookie is dropped on Safari.\n再現できた 🎉",
  energy: "low",
  links: ["https://github.test/o/shop/pull/7"],
});
await agent("pause_thread", { thread_id, next_step: "Open login.ts" });
const late = { ...caller, request_id: "queued-request", new_thread_id: "queuedthread", queued_ms: 60_000 };
await invoker(hubOperations, { ...ownCall(hub), caller: late })("upsert_progress", {
  title: "Fix login redirect",
  content: "Written offline.",
});
const finished = await agent("add_thread", { title: "Upgrade the router" });
await agent("mark_done", { thread_id: finished.thread_id, note: "Shipped." });
await agent("set_reminder", { message: "Ask about Safari", kind: "daily", thread_id });
await agent("report_dropped_work", { id: "session-1", files: ["src/login.ts"], changed_ms_ago: 0 });
await invoke("set_time_zone", { time_zone: "Europe/Lisbon" });
await invoke("create_token", { name: "laptop" });

const issue = github.open("[ADHD] Migrate billing", "## Goal\nInvoices come from the new service");
await invoke("import_inbox", {});
// An edit that someone else could have made is held for review.
github.writers.push(BOB);
github.edit(issue, { body: "## Goal\nSomething else" });
await invoke("import_inbox", {});

Deno.mkdirSync("tests/fixtures/schemas", { recursive: true });
await backup(hub.store.database, `tests/fixtures/schemas/${MIGRATIONS.length}.sqlite3`);
