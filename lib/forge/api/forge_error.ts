import { Failure } from "../../base/failure.ts";
import { HOUR, MINUTE } from "../../base/time.ts";

/** A forge call that did not work. */
export class ForgeError extends Failure {
  /** The status that the forge answered with, if it answered. */
  readonly status: number | undefined;
  /** When a rate limit ends, in milliseconds. */
  readonly retryAt: number | undefined;

  constructor(message: string, { status, retryAt }: { status?: number; retryAt?: number } = {}) {
    super("forge_unavailable", message);
    this.status = status;
    this.retryAt = retryAt;
  }

  /** Whether the forge turned down this one call, so that other calls are still worth making. */
  get isRefusal(): boolean {
    return this.status !== undefined && this.status !== 401 && this.retryAt === undefined;
  }
}

/** A reply as Octokit gives it. */
export interface Reply {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

function limitEnd({ status, headers }: Reply, said: string, now: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const after = Number(headers["retry-after"]) * 1000;
  const spent = headers["x-ratelimit-remaining"] === "0";
  if (!after && !spent && status === 403 && !/rate limit/i.test(said)) return undefined;
  const wait = after || (spent && Number(headers["x-ratelimit-reset"]) * 1000 - now) || MINUTE;
  return now + Math.min(Math.max(wait, 1000), HOUR);
}

function causeOf(status: number, said: string): string {
  const quoted = said && ` "${said}"`;
  if (status === 401) return "the forge does not accept the token (401). Make a new one, and give it in its place";
  if (status === 403) return `the token may not do this (403${quoted}). Give it access to issues`;
  if (status === 404) return "not found (404). Check the address, that issues are on, and that the token can see it";
  if (status === 410) return "it was deleted, or issues are turned off (410)";
  return `the forge answered ${status}${quoted}`;
}

/** Explains a reply that has an error status. `doing` completes "Cannot …". */
export function errorFromReply(doing: string, reply: Reply, now: number, token: string): ForgeError {
  const { message } = Object(reply.data);
  const said = (typeof message === "string" ? token ? message.replaceAll(token, "…") : message : "").slice(0, 200);
  const retryAt = limitEnd(reply, said, now);
  const cause = retryAt
    ? `the forge's rate limit is reached until ${new Date(retryAt).toISOString()}`
    : causeOf(reply.status, said);
  return new ForgeError(`Cannot ${doing}: ${cause}.`, { status: reply.status, retryAt });
}

/** Gives undefined in place of a call that the forge turned down. An outage or a rate limit still throws. */
export async function unlessRefused<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof ForgeError && error.isRefusal && error.status! < 500) return undefined;
    throw error;
  }
}
