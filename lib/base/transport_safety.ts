import { Failure } from "./failure.ts";

/** Looks up a name's addresses. */
type Resolver = (name: string) => Promise<string[]>;

// The system's resolver, as `fetch` uses: Deno's own would miss /etc/hosts and a tailnet's search domain.
const systemResolver: Resolver = async (name) => {
  const { lookup } = await import("node:dns/promises");
  return (await lookup(name, { all: true })).map(({ address }) => address);
};

function isLoopbackOrTailnet(address: string): boolean {
  const [first, second = 0] = /^\d+(?:\.\d+){3}$/.test(address) ? address.split(".").map(Number) : [];
  return first === 127 || (first === 100 && second >= 64 && second < 128) || address === "::1" ||
    address.startsWith("fd7a:115c:a1e0:");
}

/**
 * Fails unless a token may be sent to this URL: over https, or over plain http to loopback or a tailnet, in which
 * case it gives the host to dial. A name that cannot be looked up rejects with the resolver's own error.
 */
export async function checkSafeForSecrets(url: URL, resolve: Resolver = systemResolver): Promise<string | undefined> {
  if (url.protocol === "https:") return undefined;
  const host = url.hostname.replace(/^\[|\]$|\.$/g, "");
  if (host === "localhost" || host.endsWith(".ts.net")) return host;
  const addresses = /^[\d.]+$|:/.test(host) ? [host] : await resolve(host);
  if (addresses.length && addresses.every(isLoopbackOrTailnet)) {
    return addresses.find((address) => address.includes(".")) ?? addresses[0];
  }
  throw new Failure(
    "invalid",
    `Cannot send a token to ${url.origin}: plain http is only for loopback or a tailnet. Use an https address.`,
  );
}

const directClients = new Map<string, Deno.HttpClient>();

/** Dials exactly the host that was checked: neither a second look-up nor HTTP_PROXY can send the token elsewhere. */
function directClient(hostname: string, port: number): Deno.HttpClient {
  const key = `${hostname} ${port}`;
  const client = directClients.get(key) ?? Deno.createHttpClient({ proxy: { transport: "tcp", hostname, port } });
  directClients.set(key, client);
  return client;
}

/** Sends a request that carries a token, if that is safe. Redirects are returned, not followed. */
export async function fetchWithSecret(url: URL, init: RequestInit): Promise<Response> {
  const { signal } = init;
  signal?.throwIfAborted();
  // A look-up cannot be cancelled, but it need not be waited for.
  const gaveUp = new Promise<never>((_, reject) =>
    signal?.addEventListener("abort", () => reject(signal.reason), { once: true })
  );
  const host = await Promise.race([checkSafeForSecrets(url), gaveUp]);
  return fetch(url, {
    ...init,
    redirect: "manual",
    client: host ? directClient(host, Number(url.port || 80)) : undefined,
  });
}
