/** `git@host:owner/name`. A host of one letter would be a Windows drive. */
const SCP_LIKE = /^(?:[^@/]+@)?([^@/:\\]{2,}):(?!\/\/)(.+)$/;
/** `example.com/owner/name` */
const WITHOUT_SCHEME = /^[\w-]+(?:\.[\w-]+)+\//;

function asUrl(text: string): URL | null {
  const [, host, path] = SCP_LIKE.exec(text) ?? [];
  if (host) return URL.parse(`ssh://${host}/${path}`);
  return URL.parse(WITHOUT_SCHEME.test(text) ? `https://${text}` : text);
}

/** Azure DevOps and Bitbucket Server put other words in the path for ssh than for https. */
function withoutTransportWords(identity: string): string {
  return identity
    .replace(/^dev\.azure\.com\/v3\//, "dev.azure.com/")
    .replace("/_git/", "/")
    .replace(/^([^/]+)\/scm(?=\/[^/]+\/[^/]+$)/, "$1");
}

/**
 * One spelling, `host/owner/name`, for every way to write a remote's URL. Credentials are dropped, and so is the
 * port, since ssh and https differ in it. A remote that is a local path has no identity.
 */
export function remoteIdentity(url: string): string | undefined {
  const parsed = asUrl(url.trim());
  const path = parsed?.pathname.split("/").filter(Boolean).join("/").replace(/\.git$/i, "");
  if (!parsed?.hostname || !path) return undefined;
  const host = parsed.hostname.replace(/^(?:ssh|www)\.(?=.+\.)/i, "");
  return withoutTransportWords(`${host}/${path}`.toLowerCase());
}
