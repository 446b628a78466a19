import assert from "node:assert/strict";
import { type CallPayloads, readAnswer } from "./hook_payloads.ts";
import type { Machine } from "./program.ts";

/** Runs the built hook for the project folder `dir`, as an agent's entry with `flags` would. */
export function hookAt(machine: Machine, dir: string, flags = ["--adapter", "claude"], env?: Record<string, string>) {
  /** What it prints. It must exit with 0 and say nothing else. */
  const answer = async (input: object | string) => {
    const stdin = typeof input === "string" || input instanceof Uint8Array ? input : JSON.stringify(input);
    const { code, stdout, stderr } = await machine.run(["guard", "hook", ...flags, dir], { stdin, env });
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    return stdout.trim();
  };
  const send = async (input: object | string) => readAnswer(await answer(input));
  const run = async ({ before, after }: CallPayloads) => {
    const verdict = await send(before);
    return verdict.block ? verdict : { ...verdict, ...await send(after) };
  };
  return { answer, send, run, status: (...args: string[]) => machine.json(["guard", "status", dir, ...args]) };
}
