import { createHash } from "node:crypto";

/** The SHA-256 of a text, in hex. Loading `node:crypto` takes milliseconds, so quick commands keep clear of this. */
export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
