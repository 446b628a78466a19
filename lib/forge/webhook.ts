import { Failure } from "../base/failure.ts";
import type { Hub } from "../hub/context.ts";
import { webhookSecret } from "./store/settings.ts";

async function isSigned(request: Request, secret: string | undefined): Promise<boolean> {
  const signature = /^sha256=([\da-f]{64})$/i.exec(request.headers.get("x-hub-signature-256") ?? "")?.[1];
  if (!secret || !signature) return false;
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", new TextEncoder().encode(secret), algorithm, false, ["verify"]);
  return crypto.subtle.verify("HMAC", key, Uint8Array.fromHex(signature), await request.arrayBuffer());
}

/**
 * Answers a forge's webhook, or throws an `unauthorized` failure. A delivery only starts an import: the payload is
 * never read, so a replayed one can do nothing that a poll would not. The caller limits the size of the body.
 */
export async function handleWebhook(hub: Hub, request: Request, importSoon: () => void): Promise<Response> {
  if (!await isSigned(request, webhookSecret(hub))) {
    const remedy = "Give the forge the secret from `adhd-hub inbox webhook`.";
    throw new Failure("unauthorized", `Cannot accept the webhook: X-Hub-Signature-256 does not match. ${remedy}`);
  }
  // Gitea sends this header too.
  const importing = (request.headers.get("x-github-event") ?? "issues") === "issues";
  if (importing) importSoon();
  return Response.json({ importing }, { status: importing ? 202 : 200 });
}
