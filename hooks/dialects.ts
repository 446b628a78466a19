import type { Fields } from "../lib/guard/json.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { cursor } from "./cursor.ts";
import type { Dialect } from "./dialect.ts";
import { gemini } from "./gemini.ts";

/** Every agent that can be guarded, by the value of `--adapter`. */
export const DIALECTS: Readonly<Record<"claude" | "cursor" | "codex" | "gemini", Dialect>> = {
  claude,
  cursor,
  codex,
  gemini,
};

/** The dialect that `--adapter` names, if there is one. */
export function dialectNamed(name: string | undefined): Dialect | undefined {
  return Object.values(DIALECTS).find((dialect) => dialect.name === name);
}

/** The dialect that a payload is in. Cursor also runs the hooks in Claude Code's settings, with its own payloads. */
export function dialectOf(payload: Fields, named: Dialect | undefined): Dialect {
  const fromCursor = payload.cursor_version || /^[a-z]/.test(String(payload.hook_event_name ?? ""));
  return fromCursor ? cursor : named ?? claude;
}
