import { Failure } from "../../base/failure.ts";
import { clip } from "../../base/text.ts";
import { SOURCE_FIELDS } from "../../forge/fields.ts";
import { asList } from "../forms.ts";
import { threadPath } from "../paths.ts";
import type { Action } from "../visit.ts";
import { undoable } from "./undoable.ts";

const SWITCHES = ["board_enabled", "inbox_enabled", "close_imported", "status_mirror"] as const;

/** Saves Issue sync. A browser sends neither an unticked box nor a disabled one. */
export const saveSettings: Action = async ({ invoke }, form) => {
  const { locked } = await invoke("get_inbox_settings", {});
  await invoke("set_inbox_settings", {
    ...Object.fromEntries(SWITCHES.filter((name) => !locked[name]).map((name) => [name, name in form])),
    inbox_authors: form.inbox_authors,
    webhook_secret: form.webhooks_off ? "" : form.webhook_secret || undefined,
  });
  return { say: "Saved." };
};

/** Adds a repository, or replaces its token. */
export const addRepository: Action = async ({ invoke }, { repo = "", token, provider }) => {
  const { url } = await invoke("add_inbox_repository", { repo, token, provider });
  return { say: `Added ${clip(url, 100)}.` };
};

/** Takes a repository out of the inbox. */
export const removeRepository: Action = async ({ invoke }, { repo = "" }) => {
  await invoke("remove_inbox_repository", { repo });
  return { say: "Removed. Its threads stay." };
};

/** Tries the connection to a repository. */
export const testRepository: Action = async ({ invoke }, { repo = "" }) => {
  const check = (await invoke("test_inbox_repositories", { repo })).checks[0]!;
  if (!check.ok) throw new Failure("forge_unavailable", check.message);
  return { say: clip(`${check.message} ${check.warning ?? ""}`, 400) };
};

/** Imports at once. The page shows the counts. */
export const importNow: Action = async ({ invoke }) => {
  const { counts, notice } = await invoke("import_inbox", {});
  const { imported, refreshed, unchanged, needs_review } = counts;
  const tally = `${imported} imported, ${refreshed} refreshed, ${unchanged} unchanged, ${needs_review} to review.`;
  return { say: `${tally} ${notice ?? ""}` };
};

/** Adds a skipped author to the Inbox authors. */
export const allowAuthor: Action = async ({ invoke }, { login = "" }) => {
  await invoke("allow_inbox_author", { login });
  return { say: `Allowed ${login}. Their issues come with the next import.` };
};

/** Accepts or rejects a held issue. */
export const review: Action = async ({ invoke }, { held = "", accept }) => {
  await invoke(accept ? "accept_held_issue" : "reject_held_issue", { id: held });
  return { say: accept ? "Accepted." : "Rejected. The issue itself was left alone." };
};

const SETTLED = {
  forge: "The forge version is in use.",
  hub: "The Hub version is kept.",
  manual: "Your merge is saved.",
};

/** Settles a refresh, of exactly the versions that were previewed. */
export const settleSource: Action = async (visit, form) => {
  const choice = form.choice as keyof typeof SETTLED;
  const typed = SOURCE_FIELDS.filter((name) => name in form);
  const notice = await undoable(visit, SETTLED[choice], ({ thread_id }) =>
    visit.invoke("resolve_source", {
      thread_id,
      choice,
      values: Object.fromEntries(typed.map((name) => [name, name === "next_steps" ? asList(form[name]!) : form[name]])),
      version: form.version,
      expected_revision: Number(form.revision),
    }));
  return { ...notice, to: threadPath(visit.thread_id) };
};
