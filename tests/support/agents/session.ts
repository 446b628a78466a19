// Plays a script to a real agent in place of its model.
import assert from "node:assert/strict";
import { serveOnLoopback } from "../loopback.ts";
import type { Machine } from "../program.ts";
import type { Driver, Reply, Transcript } from "./driver.ts";
import { type Peer, runIsolated } from "./isolated.ts";

/** The answer to one request. A function sees what the model has just been told; "kill" ends the agent there. */
export type Step = Reply | "kill" | ((heard: string) => Reply | Promise<Reply>);

export interface Script {
  cwd: string;
  steps: Step[];
  followUps?: string[];
  env?: Record<string, string>;
  /** Loopback ports that the agent may reach besides its model's. */
  ports?: number[];
}

function textIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(textIn) : [];
}

/** The thread id in a Hub tool's result. */
export function threadIdIn(heard: string) {
  const id = /"thread_id":\s*"([^"]+)"/.exec(heard)?.[1];
  assert.ok(id, `No thread id in: ${heard}`);
  return id;
}

/**
 * Runs one session. It fails unless the agent asks for exactly the script's steps, so a script that goes on after
 * `say` proves that the stop was sent back, and its last step proves that the stop was let through.
 */
export async function runSession(
  driver: Driver,
  machine: Machine,
  { cwd, steps, env, ports = [], followUps = [] }: Script,
) {
  const transcript: Transcript = { heard: [], prompts: [], notices: [] };
  let agent: Peer | undefined, fault: unknown;
  async function next(fresh: unknown): Promise<Reply> {
    const heard = textIn(fresh).join("\n");
    const step = steps[transcript.heard.push(heard) - 1];
    try {
      assert.ok(step, `${driver.name} went on after the script's end: ${heard}`);
      if (step !== "kill") return typeof step === "function" ? await step(heard) : step;
    } catch (error) {
      fault ??= error;
    }
    agent?.kill();
    return { say: "" };
  }
  await using model = serveOnLoopback((request) => {
    return request.method === "POST" ? driver.answer(request, next) : new Response(null, { status: 404 });
  });
  const launch = await driver.prepare({
    machine,
    cwd,
    transcript,
    followUps,
    modelUrl: model.url,
  });
  const { code, stdout, stderr } = await runIsolated(machine, {
    ...launch,
    env: { SHELL: "/bin/bash", LANG: "C.UTF-8", ...launch.env, ...env },
    ports: [model.port, ...ports],
    onStart(peer) {
      agent = peer;
      launch.onStart?.(peer);
    },
  });
  if (fault) throw fault;
  const log = `${stdout.slice(-3000)}\n${stderr}`;
  assert.equal(transcript.heard.length, steps.length, `${driver.name} stopped early:\n${log}`);
  if (!steps.includes("kill")) assert.equal(code, 0, log);
  return { ...transcript, stderr };
}
