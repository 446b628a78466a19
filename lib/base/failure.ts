/** Why something could not be done. Agents and scripts branch on these, so they never change. */
export type FailureCode =
  | "invalid"
  | "not_found"
  | "conflict"
  | "needs_thread_selection"
  | "unauthorized"
  | "forbidden"
  | "too_large"
  | "rate_limited"
  | "hub_unavailable"
  | "forge_unavailable"
  | "store_failed"
  | "usage"
  | "internal";

/** An expected failure, with a message written for the person or agent who will read it. */
export class Failure extends Error {
  readonly code: FailureCode;
  /** Extra fields for the reply, such as `candidates`. */
  readonly details: Record<string, unknown>;

  constructor(code: FailureCode, message: string, options: ErrorOptions & { details?: Record<string, unknown> } = {}) {
    super(message, options);
    this.code = code;
    this.details = options.details ?? {};
  }
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Anything that was thrown, as a failure. */
export function asFailure(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure("internal", messageOf(error), { cause: error });
}
