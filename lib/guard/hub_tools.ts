/** What a successful call proves. Each establishes continuity; all but the first also save the work so far. */
export type Effect = "establish" | "checkpoint" | "pause" | "complete";

/** The Hub's tools that count as evidence. */
export const HUB_TOOLS: ReadonlyMap<string, Effect> = new Map([
  ["resolve_project", "establish"],
  ["session_digest", "establish"],
  ["register_workspace", "establish"],
  ["upsert_progress", "checkpoint"],
  ["upsert_thread", "checkpoint"],
  ["pause_thread", "pause"],
  ["mark_done", "complete"],
  ["dismiss_thread", "complete"],
]);

/** The tools of GitHub's and Gitea's MCP servers that can create or edit an issue. */
export const ISSUE_TOOLS: readonly string[] = ["create_issue", "update_issue", "edit_issue", "issue_write"];
