import { Failure } from "../lib/base/failure.ts";
import { decide } from "../lib/guard/decide.ts";
import type { Decision } from "../lib/guard/event.ts";
import { fieldsOf, textOf } from "../lib/guard/json.ts";
import { dialectOf } from "./dialects.ts";
import { giveUp, type Sandbox } from "./sandbox.ts";

/** The answer to one hook input, and how long to wait after printing it. It never throws. */
export async function respond(input: string, sandbox: Sandbox): Promise<{ answer: string; lingerMs?: number }> {
  // Trimming also drops byte order marks, of which Cursor on Windows sends up to two.
  const payload = fieldsOf(input.trimStart());
  // Even input that was cut off needs its event's own way to pass.
  const name = textOf(payload.hook_event_name) || (/"hook_event_name"\s*:\s*"(\w+)"/.exec(input)?.[1] ?? "");
  const dialect = dialectOf(name, sandbox.dialect);
  let decision: Decision = {};
  try {
    if (!payload.hook_event_name) {
      throw new Failure("invalid", "Cannot read the hook's input: it is not an event in JSON.");
    }
    const event = sandbox.hook && dialect.read(payload);
    if (event) decision = await decide(event, { ...sandbox.hook!, agent: dialect.name });
  } catch (error) {
    giveUp(sandbox, error);
  }
  return { answer: dialect.answer(name, decision), lingerMs: decision.block ? dialect.lingerMs : undefined };
}
