// Only a secret's SHA-256 is stored. The secrets are long and random, so a slow hash would add nothing.
import { randomId } from "../base/ids.ts";
import { sha256 } from "../base/sha256.ts";
import { isoAfter } from "../base/time.ts";
import type { Hub } from "./context.ts";

/** An agent's token, a one-time link to the dashboard, or a browser's session. */
type CredentialKind = "agent" | "sign_in" | "session";

/** A new secret of 200 random bits, with a prefix that scanners can spot. */
export function newSecret(): string {
  return `adhd_${randomId(40)}`;
}

/** Makes a credential and gives its secret, which cannot be read again. */
export function issueCredential(hub: Hub, kind: CredentialKind, name: string, lifetimeMs?: number): string {
  const secret = newSecret();
  const now = hub.now();
  hub.store.run("DELETE FROM credentials WHERE expires_at <= ?", now.toISOString());
  const expires_at = lifetimeMs === undefined ? null : isoAfter(now, lifetimeMs);
  hub.store.insert("credentials", { hash: sha256(secret), kind, name, created_at: now.toISOString(), expires_at });
  return secret;
}

/** The name of the live credential that has this secret. */
export function credentialName(hub: Hub, kind: CredentialKind, secret: string): string | undefined {
  return hub.store.value(
    "SELECT name FROM credentials WHERE hash = ? AND kind = ? AND coalesce(expires_at, '~') > ?",
    sha256(secret),
    kind,
    hub.now().toISOString(),
  );
}

/** Ends a credential, and says whether it existed. */
export function revokeCredential({ store }: Hub, secret: string): boolean {
  return store.run("DELETE FROM credentials WHERE hash = ?", sha256(secret)) > 0;
}
