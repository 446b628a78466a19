import { Failure } from "../base/failure.ts";
import type { Hub } from "../hub/context.ts";
import { newSecret } from "../hub/credentials.ts";

const SHORTEST_TOKEN = 16;

/** The owner's token: ADHD_HUB_AUTH_TOKEN, or else one that is made on first start and kept with mode 0600. */
export function ownerToken({ env, secrets }: Hub): string {
  const chosen = env.ADHD_HUB_AUTH_TOKEN?.trim();
  if (!chosen && !secrets.get("owner-token")) secrets.set("owner-token", newSecret());
  const token = chosen || secrets.get("owner-token")!;
  if (token.length >= SHORTEST_TOKEN && /^[ -~]+$/.test(token)) return token;
  const source = chosen ? "ADHD_HUB_AUTH_TOKEN" : "the stored owner token";
  throw new Failure(
    "invalid",
    `Cannot start: ${source} must be at least ${SHORTEST_TOKEN} ASCII characters. Remove it to have one made for you.`,
  );
}
