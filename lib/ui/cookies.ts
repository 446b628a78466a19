import type { Context } from "hono";
import { deleteCookie, getSignedCookie, setSignedCookie } from "hono/cookie";

/** A cookie that scripts cannot read. It is signed with the owner's token, so a new token ends it. */
interface SignedCookie {
  read(c: Context): Promise<string | undefined>;
  write(c: Context, value: string): Promise<void>;
  clear(c: Context): void;
}

/** Whether the browser reaches the Hub over https, which a proxy in front may have ended. */
export function overHttps({ req }: Context): boolean {
  return [req.url, req.header("origin"), req.header("x-forwarded-proto")].some((text) => text?.startsWith("https"));
}

/** Defines a cookie of the dashboard. */
export function signedCookie(name: string, lifetimeMs: number, ownerToken: string): SignedCookie {
  // Browsers share cookies between ports, and two Hubs on one machine must not sign each other out.
  const nameFor = (c: Context) => `adhd_hub_${name}${new URL(c.req.url).port}`;
  const options = (c: Context) => ({ path: "/ui", httpOnly: true, sameSite: "Lax", secure: overHttps(c) }) as const;
  return {
    read: async (c) => await getSignedCookie(c, ownerToken, nameFor(c)) || undefined,
    write: (c, value) =>
      setSignedCookie(c, nameFor(c), value, ownerToken, { ...options(c), maxAge: lifetimeMs / 1000 }),
    clear: (c) => void deleteCookie(c, nameFor(c), options(c)),
  };
}
