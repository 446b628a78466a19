const HUB = ["URL", "AUTH_TOKEN", "DATA_DIR", "TIMEZONE", "STALE_DAYS"];
const FORGE = [
  "PROVIDER",
  "BASE_URL",
  "TOKEN",
  "OWNER",
  "REPO",
  "ALLOW_HTTP",
  "TIMEOUT_SECONDS",
  "INBOX_CRON",
  "STATUS_MIRROR",
];
const BOARD = ["ENABLED", "INBOX_ENABLED", "INBOX_AUTHORS", "INBOX_CLOSE_IMPORTED"];

/**
 * The variables that `mcp-stdio` needs, for agents that hide some from their servers. Without them it would save to
 * the wrong database, or keep the inbox's schedule with half of its settings.
 */
export const SERVER_VARIABLES: readonly string[] = [
  ...HUB.map((name) => `ADHD_HUB_${name}`),
  ...FORGE.map((name) => `ADHD_HUB_FORGE_${name}`),
  ...BOARD.map((name) => `ADHD_HUB_FORGE_BOARD_${name}`),
  "XDG_DATA_HOME",
];
