/**
 * One spelling, `host/owner/name`, for every way to write a remote's URL. Credentials are dropped, and so is the
 * port, since ssh and https differ in it. A remote that is a local path has no identity.
 */
export function remoteIdentity(url: string): string | undefined {
  const text = url.trim();
  const scpLike = /^(?:[^@/]+@)?([^@/:\\]{2,}):(?!\/\/)(.+)$/.exec(text);
  const bare = /^[\w-]+(?:\.[\w-]+)+\//.test(text);
  const parsed = URL.parse(scpLike ? `ssh://${scpLike[1]}/${scpLike[2]}` : bare ? `https://${text}` : text);
  const path = parsed?.pathname.split("/").filter(Boolean).join("/").replace(/\.git$/i, "");
  if (!parsed?.hostname || !path) return undefined;
  return `${parsed.hostname.replace(/^(?:ssh|www)\.(?=.+\.)/i, "")}/${path}`.toLowerCase()
    // Azure DevOps and Bitbucket Server put other words in the path for ssh than for https.
    .replace(/^dev\.azure\.com\/v3\//, "dev.azure.com/").replace("/_git/", "/").replace(
      /^([^/]+)\/scm(?=\/[^/]+\/[^/]+$)/,
      "$1",
    );
}
