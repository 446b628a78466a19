/** The page of the inbox's settings, with its forms below it. */
export const ISSUE_SYNC = "/ui/settings/issue-sync";

/** A path with those of the parameters that are set. */
export function withQuery(path: string, parameters: Record<string, string | number | undefined>): string {
  const set = Object.entries(parameters).flatMap(([name, value]) => value ? [[name, String(value)]] : []);
  return set.length ? `${path}?${new URLSearchParams(set)}` : path;
}

/** Now, with this thread in front. */
export function nowPath(thread: string | undefined): string {
  return withQuery("/ui/", { thread });
}

/** A thread's page, or one below it. */
export function threadPath(id: string, below = ""): string {
  return `/ui/threads/${encodeURIComponent(id)}${below && `/${below}`}`;
}

/** The list of one project's threads. */
export function projectPath(project: string): string {
  return withQuery("/ui/work", { project });
}

/** The dashboard page that an address leads to, or else Now. It never leads to another site. */
export function ownPath(address: string | undefined): string {
  const url = URL.parse(address ?? "", "http://hub");
  return url?.pathname.startsWith("/ui/") ? url.pathname + url.search : "/ui/";
}

/** The link that signs one browser in. */
export function signInLink(hubUrl: string, code?: string): string {
  return hubUrl + withQuery("/ui/sign-in", { code });
}
