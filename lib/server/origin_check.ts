import { Failure } from "../base/failure.ts";

/** Names that a stranger's DNS cannot point at this machine: addresses, bare names, and tailnet or mDNS names. */
const UNSPOOFABLE_HOST = /^(?:[\d.]+|\[.+\]|[^.]+|.+\.(?:ts\.net|local|localhost))$/;

/** Refuses a request that a page of another site made a browser send. Other clients send no Origin. */
export function checkOrigin(origin: string | undefined, host: string | undefined, publicUrl: URL | undefined): void {
  if (origin === undefined || origin === publicUrl?.origin) return;
  const url = URL.parse(origin);
  if (url && url.host === host && UNSPOOFABLE_HOST.test(url.hostname)) return;
  throw new Failure(
    "forbidden",
    "Cannot answer a page from another site. If that site is this Hub, set ADHD_HUB_PUBLIC_URL to its address.",
  );
}
