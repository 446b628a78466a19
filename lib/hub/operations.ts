import { getNow, sessionDigest, suggestNextUp } from "./operations/digests.ts";
import { dismissDroppedWork, reportDroppedWork } from "./operations/dropped_work.ts";
import { editThread, getHistory, undoOneChange } from "./operations/editing.ts";
import { forget } from "./operations/forget.ts";
import { getChangeMark, getOverview } from "./operations/overview.ts";
import { archiveProject, mergeProjects, renameProject } from "./operations/project_upkeep.ts";
import {
  getProgressPage,
  listProjects,
  registerWorkspace,
  resolveProject,
  upsertProject,
} from "./operations/projects.ts";
import { getThread, listAnyThreads, listOpenThreads, readThread } from "./operations/reading.ts";
import { listReminders, setReminder, settleReminder } from "./operations/reminders.ts";
import { addThread, dismissThread, markDone, pauseThread, upsertProgress, upsertThread } from "./operations/saving.ts";
import { checkOverlap, searchWork } from "./operations/searching.ts";
import { getSettings, setNudges, setTimeZone, testNudge } from "./operations/settings.ts";
import { getStaleThread, keepThread, shelveThreads, snoozeThread, unshelveThreads } from "./operations/tidying.ts";
import { createSignInCode, createToken, listTokens, revokeToken, whoAmI } from "./operations/tokens.ts";

const table = {
  session_digest: sessionDigest,
  resolve_project: resolveProject,
  check_overlap: checkOverlap,
  upsert_progress: upsertProgress,
  pause_thread: pauseThread,
  mark_done: markDone,
  dismiss_thread: dismissThread,
  get_thread: getThread,
  list_open_threads: listOpenThreads,
  search_work: searchWork,
  set_reminder: setReminder,

  upsert_thread: upsertThread,
  register_workspace: registerWorkspace,
  list_projects: listProjects,
  upsert_project: upsertProject,
  list_reminders: listReminders,
  get_overview: getOverview,
  suggest_next_up: suggestNextUp,

  get_now: getNow,
  add_thread: addThread,
  read_thread: readThread,
  list_threads: listAnyThreads,
  edit_thread: editThread,
  get_history: getHistory,
  undo_change: undoOneChange,
  get_stale_thread: getStaleThread,
  keep_thread: keepThread,
  snooze_thread: snoozeThread,
  settle_reminder: settleReminder,
  report_dropped_work: reportDroppedWork,
  dismiss_dropped_work: dismissDroppedWork,
  get_progress_page: getProgressPage,
  get_change_mark: getChangeMark,
  who_am_i: whoAmI,

  shelve_threads: shelveThreads,
  unshelve_threads: unshelveThreads,
  forget,
  rename_project: renameProject,
  merge_projects: mergeProjects,
  archive_project: archiveProject,
  create_token: createToken,
  list_tokens: listTokens,
  revoke_token: revokeToken,
  create_sign_in_code: createSignInCode,
  get_settings: getSettings,
  set_time_zone: setTimeZone,
  set_nudges: setNudges,
  test_nudge: testNudge,
};

/** The type of `hubOperations`, which gives each call its input and result. */
export type HubOperations = typeof table;

/** Everything that a Hub does with threads, projects, reminders and its own settings. */
export const hubOperations: HubOperations = table;
