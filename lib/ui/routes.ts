import * as inbox from "./actions/inbox.ts";
import * as reminders from "./actions/reminders.ts";
import * as settings from "./actions/settings.ts";
import * as threads from "./actions/threads.ts";
import * as tidying from "./actions/tidying.ts";
import { activityView } from "./pages/activity.tsx";
import { generalView } from "./pages/general.tsx";
import { historyView } from "./pages/history.tsx";
import { issueSyncView } from "./pages/issue_sync.tsx";
import { nowView } from "./pages/now.tsx";
import { nudgesView } from "./pages/nudges.tsx";
import { progressView } from "./pages/progress.tsx";
import { projectsView } from "./pages/projects.tsx";
import { sourceView } from "./pages/source.tsx";
import { noteView, promptView, threadView } from "./pages/thread.tsx";
import { tokensView } from "./pages/tokens.tsx";
import { workView } from "./pages/work.tsx";
import type { Action, View } from "./visit.ts";

/** The pages, by path. None of them changes anything. */
export const VIEWS: Record<string, View> = {
  "/ui/": nowView,
  "/ui/work": workView,
  "/ui/projects": projectsView,
  "/ui/progress": progressView,
  "/ui/threads/:thread_id": threadView,
  "/ui/threads/:thread_id/note": noteView,
  "/ui/threads/:thread_id/prompt": promptView,
  "/ui/threads/:thread_id/history": historyView,
  "/ui/threads/:thread_id/activity": activityView,
  "/ui/threads/:thread_id/source": sourceView,
  "/ui/settings": generalView,
  "/ui/settings/issue-sync": issueSyncView,
  "/ui/settings/tokens": tokensView,
  "/ui/settings/nudges": nudgesView,
};

/** What forms do, by path. */
export const ACTIONS: Record<string, Action> = {
  "/ui/threads": threads.capture,
  "/ui/threads/:thread_id/edit": threads.edit,
  "/ui/threads/:thread_id/note": threads.addNote,
  "/ui/threads/:thread_id/tick": threads.tick,
  "/ui/threads/:thread_id/pause": threads.pause,
  "/ui/threads/:thread_id/resume": threads.resume,
  "/ui/threads/:thread_id/done": threads.finish,
  "/ui/threads/:thread_id/undo": threads.undo,
  "/ui/threads/:thread_id/keep": tidying.keep,
  "/ui/threads/:thread_id/snooze": tidying.snooze,
  "/ui/threads/:thread_id/dismiss": tidying.letGo,
  "/ui/threads/:thread_id/remind": reminders.remind,
  "/ui/threads/:thread_id/source": inbox.settleSource,
  "/ui/reminders": reminders.settle,
  "/ui/dropped-work": tidying.dismissDropped,
  "/ui/shelve": tidying.shelve,
  "/ui/unshelve": tidying.unshelve,
  "/ui/settings/time-zone": settings.setTimeZone,
  "/ui/settings/tokens": settings.createToken,
  "/ui/settings/tokens/revoke": settings.revokeToken,
  "/ui/settings/nudges": settings.setNudges,
  "/ui/settings/nudges/test": settings.testNudge,
  "/ui/settings/issue-sync": inbox.saveSettings,
  "/ui/settings/issue-sync/add": inbox.addRepository,
  "/ui/settings/issue-sync/remove": inbox.removeRepository,
  "/ui/settings/issue-sync/test": inbox.testRepository,
  "/ui/settings/issue-sync/import": inbox.importNow,
  "/ui/settings/issue-sync/allow": inbox.allowAuthor,
  "/ui/settings/issue-sync/review": inbox.review,
};
