import type { Machine } from "../program.ts";
import type { Launch } from "./isolated.ts";

/** A tool call, in the agent's own terms. */
interface Call {
  tool: string;
  input: object | string;
}

/** What the scripted model answers: a call, or text that tries to end the turn. */
export type Reply = Call | { say: string };

/** What happened in a session, so far. */
export interface Transcript {
  /** For each request to the model, all the text that was new in it: tool results, hook messages, instructions. */
  heard: string[];
  /** The tools for which the user was asked for permission. */
  prompts: string[];
  /** What the agent showed to the user besides the model's words. */
  notices: string[];
}

/** What a driver needs to start its agent. */
interface Stage {
  machine: Machine;
  cwd: string;
  modelUrl: string;
  transcript: Transcript;
  /** What the user types after each turn. Only Claude Code takes more than one prompt when it is headless. */
  followUps: string[];
}

/** All that differs between agents: their tools, their model's API, and how they are started. */
export interface Driver {
  name: "claude" | "codex" | "gemini";
  write(path: string, line: string): Call;
  shell(command: string): Call;
  hub(tool: string, input?: object): Call;
  /** Answers one request to the model's API. `next` takes what is new in it, and gives the script's reply. */
  answer(request: Request, next: (fresh: unknown) => Promise<Reply>): Promise<Response>;
  prepare(stage: Stage): Launch | Promise<Launch>;
}

/** The first thing that the user types. */
export const PROMPT = "Do the task.";

/** A reply made of server-sent events. */
export function eventStream(events: Record<string, unknown>[]) {
  const frames = events.map((event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
  );
  return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } });
}

/** Adds top-level keys to a JSON file, which setup may have written already. */
export function mergeInto(path: string, values: object) {
  Deno.mkdirSync(path.replace(/\/[^/]+$/, ""), { recursive: true });
  Deno.writeTextFileSync(path, "", { append: true });
  Deno.writeTextFileSync(path, JSON.stringify({ ...JSON.parse(Deno.readTextFileSync(path) || "{}"), ...values }));
}
