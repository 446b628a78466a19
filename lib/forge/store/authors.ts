import type { Store } from "../../hub/store.ts";
import type { ForgeUser } from "../api/shapes.ts";

/** Whether the allowlist has this login, for every forge or for this host. */
export function isListed(authors: readonly string[], host: string, user: ForgeUser | null): user is ForgeUser {
  const login = user?.login.toLowerCase();
  return authors.some((entry) => login && (entry === login || entry === `${login}@${host}`));
}

/** Whether a login still belongs to the account that first had it here. The first sight of one is remembered. */
export function isSameAccount(store: Store, host: string, user: ForgeUser): boolean {
  const login = user.login.toLowerCase();
  const known = store.value<number>("SELECT user_id FROM forge_logins WHERE login = ? AND host = ?", login, host);
  if (known === undefined) store.insert("forge_logins", { login, host, user_id: user.id }, "ON CONFLICT DO NOTHING");
  return (known ?? user.id) === user.id;
}

/** Forgets the account behind an entry of the allowlist, so that whoever has the login now is trusted. */
export function forgetAccount(store: Store, entry: string): void {
  store.run("DELETE FROM forge_logins WHERE ? IN (login, login || '@' || host)", entry);
}
