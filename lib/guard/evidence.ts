import type { Call, CallResult } from "./event.ts";
import type { Effect } from "./hub_tools.ts";
import { isFallbackIssue, linkedIssue } from "./issues.ts";
import { type Fields, fieldsOf, listOf, parseJson, textOf } from "./json.ts";
import type { Claim, IssueWrite } from "./judgement.ts";

/** What a finished call proved. */
export type Evidence =
  | {
    kind: "hub";
    effect: Effect;
    threadId?: string;
    /** The Hub said that the thread can be marked done. */
    ready?: boolean;
    /** The Hub was out of reach: the write went to the outbox. */
    queued?: boolean;
  }
  | { kind: "forge"; issue: string }
  | { kind: "hub_failed" | "forge_failed" };

// The other codes say that the Hub is up and the call was wrong.
const HUB_DOWN_CODES = ["hub_unavailable", "unauthorized", "forbidden", "store_failed", "internal"];
const NO_CONNECTION =
  /\bE(?:CONN|TIMEDOUT|NOTFOUND|HOSTUNREACH|PIPE)|fetch failed|connect|timed? ?out|unauthori[sz]ed|\b(?:401|50\d)\b/i;

/** A result out of its wrappings. Only `fields` at its top level are marks: a thread's own text lies deeper. */
interface Reply {
  failed: boolean;
  fields: Fields;
  text: string;
}

function showsFailure({ isError, is_error, error, success, ok }: Fields): boolean {
  return Boolean(isError || is_error || error) || success === false || ok === false;
}

function unwrap({ failed, output }: CallResult): Reply {
  const value = typeof output === "string" ? parseJson(output) ?? output : output;
  const outer = fieldsOf(value);
  const blocks = listOf(outer.hub ? [] : outer.content ?? value).map((block) => textOf(fieldsOf(block).text));
  const text = blocks.join("\n") || (typeof output === "string" ? output : output ? JSON.stringify(output) : "");
  // An agent may put words of its own before a failed call's JSON.
  const inner = outer.structuredContent ?? blocks[0] ?? (failed ? text.slice(text.indexOf("{")) : outer);
  const fields = fieldsOf(inner);
  return { failed: failed || showsFailure(outer) || showsFailure(fields), fields, text };
}

function hubEvidence(effect: Effect, fields: Fields): Evidence[] {
  if (fields.saved === false && fields.queued !== true) return [];
  return [{
    kind: "hub",
    effect,
    threadId: /^[\w-]{1,64}$/.exec(textOf(fields.thread_id))?.[0],
    ready: fieldsOf(fields.completion).ready === true,
    queued: fields.queued === true,
  }];
}

function fromHubTool(effect: Effect, server: string | undefined, { failed, fields, text }: Reply): Evidence[] {
  const marked = fields.hub === "adhd-hub";
  const named = server === "adhd-hub" || server === "adhd_hub";
  if (failed) {
    // Where the agent does not name the server, a failed connection could be anyone's, but erring here only frees.
    const down = marked
      ? HUB_DOWN_CODES.includes(textOf(fields.error))
      : (named || server === undefined) && (fields.redacted === true || NO_CONNECTION.test(text));
    return down ? [{ kind: "hub_failed" }] : [];
  }
  const redacted = server === undefined && fields.redacted === true;
  const answered = named && text !== "" && !/^(?:MCP )?error\b/i.test(text);
  return marked || redacted || answered ? hubEvidence(effect, fields) : [];
}

function fromReceipts(effects: Effect[], { failed, text }: Reply): Evidence[] {
  const replies = text.split("\n").map((line) => fieldsOf(/^(?:receipt: )?(\{.*)/.exec(line)?.[1]));
  if (replies.some(({ error }) => HUB_DOWN_CODES.includes(textOf(error)))) return [{ kind: "hub_failed" }];
  const receipts = replies.filter((fields) => fields.hub === "adhd-hub" && !fields.error && "saved" in fields)
    .slice(-effects.length);
  // With a receipt missing, there is no telling which command the others came from.
  const effectOf = (index: number) => receipts.length === effects.length ? effects[index]! : "checkpoint";
  return failed ? [] : receipts.flatMap((fields, index) => hubEvidence(effectOf(index), fields));
}

function fromForge(write: IssueWrite, { failed, fields, text }: Reply, known: readonly string[]): Evidence[] {
  const issue = failed ? undefined : linkedIssue(text);
  if (issue) return write.marked || isFallbackIssue(fields) || known.includes(issue) ? [{ kind: "forge", issue }] : [];
  return targetsFallback(write, known) && (failed || !fields.redacted) ? [{ kind: "forge_failed" }] : [];
}

/** Whether a write is to a fallback issue. `known` lists those that sessions here have filed. */
export function targetsFallback({ marked, number }: IssueWrite, known: readonly string[]): boolean {
  return marked || known.some((issue) => issue.endsWith(`#${number}`));
}

/** What the result of a call proves of its claims. */
export function evidenceOf(
  call: Call,
  claims: readonly Claim[],
  result: CallResult,
  known: readonly string[],
): Evidence[] {
  if (!claims.length) return [];
  const reply = unwrap(result);
  const effects = claims.flatMap((claim) => claim.kind === "hub" ? [claim.effect] : []);
  const forge = claims.flatMap((claim) => claim.kind === "issue" ? fromForge(claim, reply, known) : []);
  if (!effects[0]) return forge;
  return [
    ...(call.kind === "mcp" ? fromHubTool(effects[0], call.server, reply) : fromReceipts(effects, reply)),
    ...forge,
  ];
}
