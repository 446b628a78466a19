import type { Context } from "hono";
import { timingSafeEqual } from "node:crypto";
import { Failure } from "../base/failure.ts";
import { MINUTE } from "../base/time.ts";
import type { Hub, Role } from "../hub/context.ts";
import { credentialName } from "../hub/credentials.ts";

const FAILURES_A_MINUTE = 10;
const MOST_ADDRESSES = 10_000;

/** Gives the role that a token has, or throws `unauthorized` or `rate_limited`. */
export type Gatekeeper = (token: string | undefined, request: Pick<Context, "env">) => Role;

/** Checks tokens. Only wrong ones are throttled, so nobody can lock the owner out by guessing from the same address. */
export function gatekeeper(hub: Hub, ownerToken: string): Gatekeeper {
  const encoder = new TextEncoder();
  const expected = encoder.encode(ownerToken);
  const isOwners = (token: string) => {
    const given = encoder.encode(token);
    const sameLength = given.length === expected.length;
    return timingSafeEqual(sameLength ? given : expected, expected) && sameLength;
  };
  const failures = new Map<string, number>();
  let countedMinute = 0;

  return (token, request) => {
    if (!token) {
      throw new Failure(
        "unauthorized",
        "Cannot answer without a token. Send the header `Authorization: Bearer TOKEN`.",
      );
    }
    if (isOwners(token)) return "owner";
    if (credentialName(hub, "agent", token) !== undefined) return "agent";
    const minute = Math.floor(hub.now().getTime() / MINUTE);
    if (minute !== countedMinute || failures.size > MOST_ADDRESSES) failures.clear();
    countedMinute = minute;
    const address = (request.env as Deno.ServeHandlerInfo<Deno.NetAddr> | undefined)?.remoteAddr.hostname ?? "";
    const count = (failures.get(address) ?? 0) + 1;
    failures.set(address, count);
    if (count > FAILURES_A_MINUTE) {
      throw new Failure(
        "rate_limited",
        "Cannot accept this token: too many wrong ones came from this address. Wait a minute.",
      );
    }
    throw new Failure("unauthorized", "Cannot accept this token: it is wrong or was revoked.");
  };
}
