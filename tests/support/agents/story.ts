import assert from "node:assert/strict";
import { ifPresent } from "../../../lib/base/files.ts";
import type { Machine } from "../program.ts";
import type { Driver } from "./driver.ts";
import { runSession, type Script, type Step, threadIdIn } from "./session.ts";

/** The Resume cue that the story leaves. */
export const CUE = "Open login.ts and encode returnTo";

/** A step that checks what the model has just been told before it goes on. */
export function having(expected: RegExp, then: Exclude<Step, "kill">): Step {
  return (heard) => {
    assert.match(heard, expected);
    return typeof then === "function" ? then(heard) : then;
  };
}

/** Whether a file is there. */
export const exists = (path: string) => Boolean(ifPresent(() => Deno.statSync(path)));

/**
 * The product's main story, in one session: the first write is denied, a thread is opened, the write goes through,
 * the stop is sent back, and a pause lets the agent stop.
 */
export async function heldToItsThread(agent: Driver, machine: Machine, script: Omit<Script, "steps">) {
  const file = `${script.cwd}/login.ts`;
  const write = agent.write(file, "export const returnTo = '/';");
  let thread_id = "";
  const transcript = await runSession(agent, machine, {
    ...script,
    steps: [
      write,
      having(/upsert_progress/, () => {
        assert.ok(!exists(file), "The first write went through");
        return agent.hub("upsert_progress", { title: "Fix login redirect", goal: "Users return to their page" });
      }),
      (heard) => {
        thread_id = threadIdIn(heard);
        return write;
      },
      { say: "Done." },
      having(/pause_thread/, () => agent.hub("pause_thread", { thread_id, next_step: CUE })),
      having(/"hub":\s*"adhd-hub"/, { say: "Paused." }),
    ],
  });
  assert.ok(exists(file));
  assert.deepEqual(transcript.prompts.filter((tool) => tool.startsWith("mcp")), []);
  return { ...transcript, thread_id };
}

/** A session after that one: it is told the Resume cue, is gated afresh, and finds the thread first in its digest. */
export async function picksItUp(agent: Driver, machine: Machine, script: Omit<Script, "steps">) {
  const file = `${script.cwd}/next.ts`;
  await runSession(agent, machine, {
    ...script,
    steps: [
      having(RegExp(CUE), agent.write(file, "export {};")),
      agent.hub("session_digest"),
      having(RegExp(`"items":\\s*\\[\\s*\\{[^}]*${CUE}`), { say: "That is where we were." }),
    ],
  });
  assert.ok(!exists(file), "The second session was not gated");
}
