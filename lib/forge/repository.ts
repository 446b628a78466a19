import { Failure } from "../base/failure.ts";

const PROVIDERS = ["github", "gitea"] as const;

/** A kind of API. GitHub Enterprise is `github`, and Forgejo is `gitea`. */
export type Provider = typeof PROVIDERS[number];

/** A repository on a forge, and how to reach it. */
export interface ForgeRepository {
  provider: Provider;
  /** The root of the API, without a trailing slash. */
  api: string;
  /** `owner/name` */
  repo: string;
  token?: string;
}

/** What a person gives to name a repository. */
export interface RepositoryAddress {
  /** Its web or clone URL, or `owner/name`. */
  repo: string;
  provider?: string;
  /** The root of the API or of the site. */
  base_url?: string;
}

const GITHUB_API = "https://api.github.com";
const NAME = /^(?!\.+$)[\w.-]+$/;

function invalid(cause: string): Failure {
  return new Failure("invalid", `Cannot use that repository: ${cause}.`);
}

function webUrl(text: string): URL {
  const [, sshHost, sshPath] = /^(?:ssh:\/\/)?[\w.-]+@([\w.-]+)(?::\d+\/|[:/])(.+)$/.exec(text) ?? [];
  const url = URL.parse(sshHost ? `https://${sshHost}/${sshPath}` : text.includes("://") ? text : `https://${text}`);
  // The text is not repeated, since a URL may hold a token.
  if (!url || !/^https?:$/.test(url.protocol)) throw invalid("its address is not an http, https or ssh URL");
  return url;
}

function isGitHubCom({ hostname }: URL): boolean {
  return /^(?:(?:api|www|ssh)\.)?github\.com$/.test(hostname);
}

function apiRoot(provider: Provider, site: URL, isApiRoot: boolean): string {
  if (isGitHubCom(site)) return GITHUB_API;
  const root = site.origin + site.pathname.replace(/\/+$/, "");
  if (/\/api\/v\d$/.test(root)) return root;
  if (provider === "gitea") return `${root}/api/v1`;
  return isApiRoot ? root : `${root}/api/v3`;
}

/** Works out the provider and the API's root. A host other than github.com is taken for Gitea unless told otherwise. */
export function locateRepository(address: RepositoryAddress): ForgeRepository {
  const text = address.repo.trim().replace(/\/$/, "");
  const url = /^[\w.-]+\/[\w.-]+$/.test(text) ? undefined : webUrl(text);
  const path = (url?.pathname ?? text).replace(/(?<=\/.+\/.+)\/(?:issues(?:\/\d+)?)?$/, "").replace(/\.git$/, "");
  const parts = path.split("/").filter(Boolean);
  const names = parts.splice(-2);
  if (names.length < 2 || !names.every((name) => NAME.test(name))) throw invalid("its address must end in owner/name");
  const given = address.provider?.trim().toLowerCase().replace("forgejo", "gitea");
  const base = address.base_url?.trim();
  if (!base && !url && given === "gitea") throw invalid("Gitea needs a full URL, or a base URL");
  const site = base ? webUrl(base) : new URL(url ? [url.origin, ...parts].join("/") : GITHUB_API);
  const guess = isGitHubCom(site) || /\/api\/v3\/?$/.test(site.pathname) ? "github" : "gitea";
  const provider = PROVIDERS.find((known) => known === (given || guess));
  if (!provider) throw invalid(`the provider must be github or gitea, not "${given}"`);
  return { provider, api: apiRoot(provider, site, Boolean(base)), repo: names.join("/") };
}

/** The repository's web address, which also names it among the configured ones. */
export function repositoryUrl({ api, repo }: ForgeRepository): string {
  return `${api === GITHUB_API ? "https://github.com" : api.replace(/\/api\/v\d$/, "")}/${repo}`;
}

/** The forge's host, with its port if it has one. */
export function hostOf(repository: ForgeRepository): string {
  return new URL(repositoryUrl(repository)).host;
}

/** Whether the repository is on github.com, and not on a server of someone's own. */
export function isOnGitHubCom({ api }: ForgeRepository): boolean {
  return api === GITHUB_API;
}

/** A token without the space around it, or undefined for a blank one. */
export function checkedToken(text: string | undefined): string | undefined {
  const token = text?.trim() || undefined;
  if (!token || /^[!-~]+$/.test(token)) return token;
  throw new Failure("invalid", "Cannot use the forge token: it holds a space or another character that no token has.");
}
