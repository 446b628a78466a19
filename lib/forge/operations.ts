// Loading this table is cheap: an operation imports the forge client and the Markdown parser only when it runs.
import * as configuring from "./operations/configuring.ts";
import * as importing from "./operations/importing.ts";
import * as refreshing from "./operations/refreshing.ts";

const table = {
  get_inbox_settings: configuring.getSettings,
  set_inbox_settings: configuring.setSettings,
  allow_inbox_author: configuring.allowAuthor,
  list_inbox_repositories: configuring.listRepositories,
  add_inbox_repository: configuring.addRepository,
  remove_inbox_repository: configuring.removeRepository,
  test_inbox_repositories: configuring.testRepositories,

  import_inbox: importing.importInbox,
  inbox_status: importing.inboxStatus,
  accept_held_issue: importing.acceptHeldIssue,
  reject_held_issue: importing.rejectHeldIssue,

  get_thread_source: refreshing.getThreadSource,
  get_source_comments: refreshing.getSourceComments,
  preview_source_refresh: refreshing.previewSourceRefresh,
  refresh_source: refreshing.refreshSource,
  resolve_source: refreshing.resolveSource,
};

/** The type of `forgeOperations`, which gives each call its input and result. */
export type ForgeOperations = typeof table;

/** Everything that the owner can do with the inbox. */
export const forgeOperations: ForgeOperations = table;
