import { asFailure, type FailureCode } from "./failure.ts";

/** Marks a reply as the Hub's own. The guard takes it as the receipt. */
export const HUB_MARK = { hub: "adhd-hub" } as const;

/** What a call that did not do its job answers. */
interface FailureReply {
  hub: "adhd-hub";
  error: FailureCode;
  message: string;
}

/** The reply for anything that was thrown. */
export function failureReply(error: unknown): FailureReply {
  const { code, message, details } = asFailure(error);
  return { ...HUB_MARK, error: code, message, ...details };
}
