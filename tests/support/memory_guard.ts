// The whole hook, from input text to answer text, on a repository and a clock that exist only in memory.
import assert from "node:assert/strict";
import { dialectNamed } from "../../hooks/dialects.ts";
import { respond } from "../../hooks/respond.ts";
import { pathWithin } from "../../lib/base/paths.ts";
import { DEFAULT_CONFIG, type GuardConfig } from "../../lib/guard/config.ts";
import { isIgnored } from "../../lib/guard/gitignore.ts";
import { phaseOf } from "../../lib/guard/session.ts";
import { State } from "../../lib/guard/state.ts";
import type { Workspace } from "../../lib/guard/workspace.ts";
import { type CallPayloads, readAnswer } from "./hook_payloads.ts";

/** The repository of the captured payloads. */
export const APP = "/home/dev/app";

/** A repository at APP that holds `files`, by relative path. */
export function memoryWorkspace(files: Record<string, string> = {}): Workspace {
  const text = (path = "") => Object.hasOwn(files, path) ? files[path] : undefined;
  return {
    root: APP,
    home: "/home/dev",
    locate(whole) {
      const path = pathWithin(APP, whole);
      return path === undefined || path.startsWith(".git/") ? undefined : { worktree: "../", branch: "main", path };
    },
    read: (path) => text(pathWithin(APP, path)),
    ignores: ({ path }) => isIgnored(path, (folder) => text(`${folder}.gitignore`) ?? ""),
    stamp: (stamped) => stamped.map(({ path }) => text(path)).join(),
  };
}

export class MemoryGuard {
  now = Date.UTC(2027, 0, 1);
  stored = "";
  readonly files: Record<string, string> = {};
  readonly failures: string[] = [];
  readonly config: GuardConfig;

  constructor(config: Partial<GuardConfig> = {}, readonly adapter = "claude") {
    this.config = { ...DEFAULT_CONFIG, ...config };
  }

  /** The text that the hook prints for an input. */
  async answer(input: object | string, source = this.adapter) {
    const { answer } = await respond(typeof input === "string" ? input : JSON.stringify(input), {
      dialect: dialectNamed(this.adapter),
      recordFailure: (reason) => this.failures.push(reason),
      hook: {
        source,
        config: this.config,
        workspace: memoryWorkspace(this.files),
        now: () => this.now,
        update: (change) => {
          const state = new State(this.stored);
          const result = change(state);
          this.stored = state.serialize();
          return result;
        },
      },
    });
    return answer;
  }

  /** What the answer to an input does. The hook must not have given up. */
  async send(input: object | string, source?: string) {
    const answer = await this.answer(input, source);
    assert.deepEqual(this.failures, []);
    return readAnswer(answer);
  }

  /** Makes a call as an agent would, three seconds on: it runs unless it is denied. */
  async run({ before, after }: CallPayloads) {
    this.now += 3000;
    const verdict = await this.send(before);
    return verdict.block ? verdict : { ...verdict, ...await this.send(after) };
  }

  session(id?: string) {
    return new State(this.stored).sessions().findLast((session) => id === undefined || session.id === id)!;
  }

  phase(id?: string) {
    const session = this.session(id);
    return session ? phaseOf(session, this.config) : "not_required";
  }

  unsaved(id?: string) {
    return this.session(id).unsaved.flatMap(({ files }) => files);
  }
}
