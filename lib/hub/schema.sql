-- Times are ISO 8601 in UTC, so they sort as text. Empty text means "not set".

CREATE TABLE projects (
  slug TEXT PRIMARY KEY,
  title TEXT NOT NULL,
  created_at TEXT NOT NULL,
  archived_at TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX projects_archived ON projects (slug) WHERE archived_at IS NOT NULL;

-- What leads to a project: a git remote, a folder that was registered or merely seen, or a former slug.
CREATE TABLE project_keys (
  kind TEXT NOT NULL CHECK (kind IN ('remote', 'registered', 'seen', 'slug')),
  value TEXT NOT NULL,
  machine TEXT NOT NULL,
  project_slug TEXT NOT NULL REFERENCES projects ON UPDATE CASCADE,
  PRIMARY KEY (value, kind, machine)
) STRICT, WITHOUT ROWID;
CREATE INDEX project_keys_project ON project_keys (project_slug, kind);

CREATE TABLE threads (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  project_slug TEXT NOT NULL REFERENCES projects ON UPDATE CASCADE,
  status TEXT NOT NULL CHECK (status IN ('open', 'blocked', 'done', 'dismissed')),
  energy TEXT NOT NULL CHECK (energy IN ('low', 'medium', 'high', 'unknown')),
  revision INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  updated_at TEXT NOT NULL,
  worked_at TEXT,
  paused_at TEXT,
  snoozed_until TEXT,
  finished_at TEXT,
  source_tool TEXT NOT NULL,
  source_state TEXT NOT NULL,
  machine TEXT NOT NULL,
  worktree TEXT NOT NULL,
  branch TEXT NOT NULL,
  title TEXT NOT NULL,
  goal TEXT NOT NULL,
  focus TEXT NOT NULL,
  next_steps TEXT NOT NULL,
  resume_step TEXT NOT NULL,
  blocked_reason TEXT NOT NULL,
  links TEXT NOT NULL,
  state TEXT AS (iif(status = 'open', iif(paused_at IS NULL, 'active', 'paused'), status))
) STRICT;
CREATE INDEX threads_by_state ON threads (state, updated_at);
CREATE INDEX threads_by_project ON threads (project_slug, state, updated_at);
CREATE INDEX threads_by_energy ON threads (energy, state, updated_at) WHERE energy <> 'unknown';
CREATE INDEX threads_worked ON threads (worked_at) WHERE worked_at IS NOT NULL AND finished_at IS NULL;
CREATE INDEX threads_worked_in_project ON threads (project_slug, worked_at)
  WHERE worked_at IS NOT NULL AND finished_at IS NULL;
CREATE INDEX threads_worked_on_branch ON threads (project_slug, branch, worked_at)
  WHERE worked_at IS NOT NULL AND finished_at IS NULL;
CREATE INDEX threads_snoozed ON threads (snoozed_until) WHERE snoozed_until IS NOT NULL;
CREATE INDEX threads_done ON threads (finished_at) WHERE status = 'done';

-- Kept by triggers, so that totals cost the same at any size.
CREATE TABLE thread_counts (
  project_slug TEXT NOT NULL,
  state TEXT NOT NULL,
  total INTEGER NOT NULL,
  PRIMARY KEY (project_slug, state)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER count_new_thread AFTER INSERT ON threads BEGIN
  INSERT INTO thread_counts VALUES (new.project_slug, new.state, 1) ON CONFLICT DO UPDATE SET total = total + 1;
END;
CREATE TRIGGER count_erased_thread AFTER DELETE ON threads BEGIN
  UPDATE thread_counts SET total = total - 1 WHERE project_slug = old.project_slug AND state = old.state;
END;
CREATE TRIGGER count_moved_thread AFTER UPDATE OF project_slug, status, paused_at ON threads
WHEN new.project_slug <> old.project_slug OR new.state <> old.state BEGIN
  UPDATE thread_counts SET total = total - 1 WHERE project_slug = old.project_slug AND state = old.state;
  INSERT INTO thread_counts VALUES (new.project_slug, new.state, 1) ON CONFLICT DO UPDATE SET total = total + 1;
END;

-- An id that a client made offline, for a checkpoint that turned out to belong to an existing thread.
CREATE TABLE thread_aliases (
  id TEXT PRIMARY KEY,
  thread_id TEXT NOT NULL REFERENCES threads (id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
  id TEXT NOT NULL UNIQUE,
  thread_id TEXT NOT NULL REFERENCES threads (id) ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('progress', 'completion', 'source', 'late')),
  created_at TEXT NOT NULL,
  source_tool TEXT NOT NULL,
  machine TEXT NOT NULL,
  worktree TEXT NOT NULL,
  branch TEXT NOT NULL,
  content TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_thread ON notes (thread_id, created_at);

-- Append-only history. `before` and `after` are JSON objects of the fields that changed.
CREATE TABLE changes (
  id TEXT NOT NULL UNIQUE,
  thread_id TEXT NOT NULL REFERENCES threads (id) ON DELETE CASCADE,
  action TEXT NOT NULL,
  batch TEXT,
  late INTEGER NOT NULL,
  created_at TEXT NOT NULL,
  source_tool TEXT NOT NULL,
  machine TEXT NOT NULL,
  worktree TEXT NOT NULL,
  branch TEXT NOT NULL,
  before TEXT NOT NULL,
  after TEXT NOT NULL
) STRICT;
CREATE INDEX changes_by_thread ON changes (thread_id, created_at);
CREATE INDEX changes_by_batch ON changes (batch) WHERE batch IS NOT NULL;

CREATE TABLE reminders (
  id TEXT NOT NULL UNIQUE,
  thread_id TEXT REFERENCES threads (id) ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('once', 'session', 'daily', 'random')),
  message TEXT NOT NULL,
  created_at TEXT NOT NULL,
  due_at TEXT NOT NULL,
  acknowledged_at TEXT,
  cancelled_at TEXT
) STRICT;
CREATE INDEX reminders_live ON reminders (due_at) WHERE cancelled_at IS NULL;
CREATE INDEX reminders_by_thread ON reminders (thread_id);

CREATE TABLE dropped_work (
  id TEXT NOT NULL UNIQUE,
  project_slug TEXT NOT NULL REFERENCES projects ON UPDATE CASCADE,
  source_tool TEXT NOT NULL,
  machine TEXT NOT NULL,
  worktree TEXT NOT NULL,
  branch TEXT NOT NULL,
  changed_at TEXT NOT NULL,
  cleared_at TEXT,
  files TEXT NOT NULL
) STRICT;
CREATE INDEX dropped_work_live ON dropped_work (changed_at) WHERE cleared_at IS NULL;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Nothing below is exported: it belongs to this Hub, or is derived from the tables above.

-- Agent tokens, and the dashboard's sign-in links and sessions. Only hashes are kept.
CREATE TABLE credentials (
  hash TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  created_at TEXT NOT NULL,
  expires_at TEXT
) STRICT, WITHOUT ROWID;

-- Writes already applied, so that one sent twice counts once.
CREATE TABLE deliveries (request_id TEXT PRIMARY KEY, thread_id TEXT NOT NULL, fingerprint INTEGER NOT NULL)
  STRICT, WITHOUT ROWID;

-- The terms are made in search/terms.ts, and the row ids in search/search_index.ts.
CREATE VIRTUAL TABLE search USING fts5 (
  terms, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '_='"
);
CREATE VIRTUAL TABLE search_older USING fts5 (
  terms, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii'
);
CREATE TABLE search_documents (
  n INTEGER PRIMARY KEY REFERENCES threads ON DELETE CASCADE,
  document INTEGER NOT NULL,
  field_terms TEXT NOT NULL,
  note_terms TEXT NOT NULL
) STRICT;
CREATE TABLE search_words (word TEXT PRIMARY KEY, reversed TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX search_words_reversed ON search_words (reversed);

-- The wording of each unfinished thread's title and goal, for finding the thread that a checkpoint means.
CREATE TABLE thread_wordings (
  wording TEXT NOT NULL,
  n INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
  PRIMARY KEY (wording, n)
) STRICT, WITHOUT ROWID;
CREATE INDEX thread_wordings_by_thread ON thread_wordings (n);
