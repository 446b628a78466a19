import type { Context } from "hono";
import { Failure } from "../base/failure.ts";
import { DAY } from "../base/time.ts";
import type { Hub } from "../hub/context.ts";
import { credentialName, issueCredential, revokeCredential } from "../hub/credentials.ts";
import { signedCookie } from "./cookies.ts";

const LIFETIME_MS = 90 * DAY;

/** The browsers that are signed in. */
export interface Sessions {
  signedIn(c: Context): Promise<boolean>;
  start(c: Context): Promise<void>;
  end(c: Context): Promise<void>;
}

/** Sessions that last until sign-out, the end of their lifetime, or a change of the owner's token. */
export function sessionsOf(hub: Hub, ownerToken: string): Sessions {
  const cookie = signedCookie("session", LIFETIME_MS, ownerToken);
  return {
    async signedIn(c) {
      const secret = await cookie.read(c);
      return secret !== undefined && credentialName(hub, "session", secret) !== undefined;
    },
    start: (c) => cookie.write(c, issueCredential(hub, "session", "", LIFETIME_MS)),
    async end(c) {
      revokeCredential(hub, await cookie.read(c) ?? "");
      cookie.clear(c);
    },
  };
}

/** Whether a one-time code is still good. Asking does not use it up. */
export function codeIsGood(hub: Hub, code: string): boolean {
  return credentialName(hub, "sign_in", code) !== undefined;
}

/** What is said of a one-time code that is no longer good. */
export const SPENT_CODE = "That link was already used, or is over ten minutes old.";

/** Uses up a one-time code, or fails. */
export function spendCode(hub: Hub, code: string): void {
  if (!codeIsGood(hub, code) || !revokeCredential(hub, code)) throw new Failure("unauthorized", SPENT_CODE);
}
