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

/** The dialect of an event. Cursor, whose event names alone start in lower case, also runs Claude Code's hooks. */
export function dialectOf(event: string, named: Dialect | undefined): Dialect {
  return /^[a-z]/.test(event) ? cursor : named ?? claude;
}
