import assert from "node:assert/strict";
import { findLeaks, type LeakKind } from "./leaks.ts";

// Built from parts, so that secret scanners do not take this file for a leak.
const RANDOM = "a1B2c3D4e5".repeat(4);

const LEAKS: Record<LeakKind, string[]> = {
  "a credential": [
    ...["ghp_", "github_pat_", "glpat-", "sk-", "sk-ant-api03-", "xoxb-", "tskey-auth-", "npm_"].map((p) => p + RANDOM),
    `AKIA${"A1".repeat(8)}`,
    `-----BEGIN OPENSSH ${"PRIVATE"} KEY-----`,
    `eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}`,
    "postgres://app:hunter2@db.example.com/app",
    `Authorization: Bearer ${RANDOM}`,
    "ADHD_HUB_AUTH_TOKEN=correct-horse-battery",
    `{"api_key": "${RANDOM}"}`,
    "password: hunter22",
  ],
  "an absolute home path": [
    "open /home/alice/app/a.ts",
    "`/Users/alice/app`",
    "cwd=/root/app",
    "file:///home/alice",
    String.raw`C:\Users\alice\app`,
    "/mnt/c/Users/alice",
  ],
  "a private host or address": [
    "at 10.1.2.3.",
    "http://192.168.1.20:8787/mcp",
    "172.20.0.4",
    "100.101.102.103",
    "[fd7a:115c:a1e0::1]",
    "https://hub.tail1234.ts.net/mcp",
    "ssh db.corp.internal",
    "nas.local:445",
    "http://buildbox:8080/",
  ],
};

for (const [kind, texts] of Object.entries(LEAKS)) {
  Deno.test(`finds ${kind}`, () => {
    for (const text of texts) assert.deepEqual(findLeaks(`Resume: ${text}`), [kind], text);
  });
}

Deno.test("leaves ordinary engineering prose alone", () => {
  for (
    const text of [
      "Refresh the token: expired ones give 401. Send Bearer tokens, not cookies.",
      "Set ADHD_HUB_AUTH_TOKEN=$TOKEN or API_KEY=<your key>; const token = readToken2()",
      "password: src/auth/v2/password.ts, token: lexer.ts:120",
      "Edit src/pages/home/index.tsx, app/[lang]/home/page.tsx, ~/notes and https://example.com/home/alice",
      "See .env.local, settings.local.json and threading.local()",
      "Bump to 10.2.3, Windows 10.0.19045.1, 172.32.0.1, 8.8.8.8",
      "Open http://localhost:3000 or http://127.0.0.1:8787, then https://github.com/a/b/issues/1",
      "task-list-with-a-very-long-name, sk-learn-compatible-estimators, npm_config_registry_setting",
      "ssh://git@github.com/a/b",
    ]
  ) assert.deepEqual(findLeaks(text), [], text);
});
