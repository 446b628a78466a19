// A Hub in memory with a clock that tests move by hand.
import assert from "node:assert/strict";
import type { Failure, FailureCode } from "../../lib/base/failure.ts";
import type { Env } from "../../lib/base/folders.ts";
import type { Caller, Role } from "../../lib/hub/context.ts";
import { memoryHub } from "../../lib/hub/open_hub.ts";
import { invoker } from "../../lib/hub/operation.ts";
import { hubOperations } from "../../lib/hub/operations.ts";

/** A Monday, 10:00 UTC. */
export const START = Date.parse("2027-01-04T10:00:00Z");

/** An agent in a worktree of the repository `app`. */
export function inRepository(branch = "main", worktree = "/src/app"): Caller {
  return {
    machine: "laptop",
    worktree,
    branch,
    workspace_path: "/src/app",
    repo_url: "https://example.com/o/app",
    in_repository: true,
  };
}

/** An empty Hub at `START`, with ways to call it and to let time pass. */
export function testHub(env: Env = {}) {
  let time = START;
  const hub = memoryHub(() => new Date(time), { ADHD_HUB_TIMEZONE: "UTC", ...env });
  const from = (caller: Caller, role: Role = "owner") => invoker(hubOperations, { ...hub, role, caller });
  const call = from({});
  return {
    hub,
    from,
    call,
    wait: (ms: number) => void (time += ms),
    /** Starts a thread in the project `app`, and gives its id. */
    start: async (title: string, more: object = {}) =>
      (await call("upsert_thread", { project_slug: "app", title, force_new_thread: true, ...more })).thread_id,
    read: (thread_id: string) => call("read_thread", { thread_id }),
  };
}

/** Expects a failure with this code, and gives it. */
export async function fails(action: Promise<unknown>, code: FailureCode, message = /./): Promise<Failure> {
  const failure = await action.then(() => assert.fail(`expected ${code}`), (error) => error);
  assert.equal(failure.code, code, failure.stack);
  assert.match(failure.message, message);
  return failure;
}
