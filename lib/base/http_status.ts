import type { FailureCode } from "./failure.ts";

/** The HTTP status of each kind of failure. */
export const HTTP_STATUS: Record<FailureCode, 400 | 401 | 403 | 404 | 409 | 413 | 429 | 500 | 502 | 503> = {
  invalid: 400,
  usage: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  needs_thread_selection: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  forge_unavailable: 502,
  hub_unavailable: 503,
  store_failed: 503,
};
