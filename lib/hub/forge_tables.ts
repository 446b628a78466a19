/** The inbox's tables: part of the first schema version. An issue's `key` is the same on every Hub. */
export const FORGE_SCHEMA: string = `
-- Every issue that was ever imported. It holds no text, and outlives a forgotten thread so that it stays forgotten.
CREATE TABLE forge_imports (key TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The issue behind a thread. base is the three-way merge base, and latest the issue's last trusted values.
CREATE TABLE forge_sources (
  thread_id TEXT PRIMARY KEY REFERENCES threads (id) ON DELETE CASCADE,
  key TEXT NOT NULL,
  provider TEXT NOT NULL,
  repository TEXT NOT NULL,
  number INTEGER NOT NULL,
  url TEXT NOT NULL CHECK (url LIKE 'http://%' OR url LIKE 'https://%'),
  author TEXT NOT NULL,
  body_hash TEXT NOT NULL,
  reading_hash TEXT NOT NULL,
  edited_at TEXT NOT NULL,
  imported_at TEXT NOT NULL,
  pending TEXT CHECK (pending IN ('close', 'label')),
  mirror_comment INTEGER,
  mirror_hash TEXT,
  mirror_revision INTEGER,
  base TEXT NOT NULL CHECK (json_valid(base)),
  latest TEXT NOT NULL CHECK (json_valid(latest))
) STRICT;
CREATE INDEX forge_sources_by_key ON forge_sources (key);
CREATE INDEX forge_sources_pending ON forge_sources (repository) WHERE pending IS NOT NULL;

-- The account behind each allowed login, since a freed login can be registered again.
CREATE TABLE forge_logins (
  login TEXT NOT NULL,
  host TEXT NOT NULL,
  user_id INTEGER NOT NULL,
  PRIMARY KEY (login, host)
) STRICT, WITHOUT ROWID;

-- Text that waits for the owner. A rejected one keeps only its id.
CREATE TABLE forge_held (
  key TEXT PRIMARY KEY,
  id TEXT NOT NULL,
  thread_id TEXT REFERENCES threads (id) ON DELETE CASCADE,
  repository TEXT NOT NULL,
  reason TEXT NOT NULL,
  message TEXT NOT NULL,
  held_at TEXT NOT NULL,
  issue TEXT
) STRICT;

-- The last run, rate limits and leases, as JSON.
CREATE TABLE forge_state (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
`;

/** The inbox's tables that an export holds, parents first. */
export const EXPORTED_FORGE_TABLES: readonly string[] = [
  "forge_imports",
  "forge_sources",
  "forge_logins",
  "forge_held",
];
