import { Failure } from "../../base/failure.ts";
import type { Env } from "../../base/folders.ts";
import {
  checkedToken,
  type ForgeRepository,
  hostOf,
  isOnGitHubCom,
  locateRepository,
  repositoryUrl,
} from "../repository.ts";

/** What is known about where a handoff should go. */
interface TargetClues {
  /** The URL of the git remote, or the repository that the user named. */
  address: string;
  provider?: string;
  /** The repositories that this machine's inbox is set up with. */
  configured: readonly ForgeRepository[];
  env: Env;
}

function hostnameOf(repository: ForgeRepository): string {
  return new URL(repositoryUrl(repository)).hostname;
}

/** Forges that the environment names, each with the token that is meant for it. */
function forgesOf(env: Env, repo: string): ForgeRepository[] {
  const forge = (base_url: string | undefined, provider: string | undefined, token: string | undefined) =>
    base_url ? [{ ...locateRepository({ repo, base_url, provider }), token: checkedToken(token) }] : [];
  const ownBase = env.ADHD_HUB_FORGE_BASE_URL ||
    (env.ADHD_HUB_FORGE_PROVIDER?.toLowerCase() === "gitea" ? "" : "github.com");
  return [
    ...forge(ownBase, env.ADHD_HUB_FORGE_PROVIDER, env.ADHD_HUB_FORGE_TOKEN),
    ...forge("github.com", "github", env.GH_TOKEN || env.GITHUB_TOKEN),
    ...forge(
      env.GH_HOST && `https://${env.GH_HOST}/api/v3`,
      "github",
      env.GH_ENTERPRISE_TOKEN || env.GITHUB_ENTERPRISE_TOKEN,
    ),
    ...forge(env.GITEA_SERVER_URL, "gitea", env.GITEA_SERVER_TOKEN || env.GITEA_TOKEN),
  ];
}

/** The repository to file in. A token is used only on the host that it was given for, whatever a remote says. */
export function handoffTarget({ address, provider, configured, env }: TargetClues): ForgeRepository {
  const named = locateRepository({ repo: address, provider });
  // An ssh remote does not say which port the web server has.
  const isWeb = /^https?:\/\//i.test(address);
  const onItsHost = (other: ForgeRepository) =>
    isWeb ? hostOf(other) === hostOf(named) : hostnameOf(other) === hostnameOf(named);
  const itself = configured.filter(({ repo }) => repo.toLowerCase() === named.repo.toLowerCase());
  const known = [...forgesOf(env, named.repo), ...itself, ...configured].filter(onItsHost);
  const forge = known.find(({ token }) => token) ?? known[0] ?? named;
  const url = isWeb ? URL.parse(address) : null;
  const inRemote = url?.password || (isOnGitHubCom(forge) && url?.username.startsWith("gh") ? url.username : "");
  return { ...forge, repo: named.repo, token: forge.token ?? checkedToken(inRemote) };
}

/** The failure for a forge that no token was found for. */
export function noToken(target: ForgeRepository): Failure {
  const remedy = isOnGitHubCom(target)
    ? "Set GH_TOKEN, or run `gh auth login`"
    : `If that is your forge, set ADHD_HUB_FORGE_BASE_URL=${target.api} and ADHD_HUB_FORGE_TOKEN; if not, give --repo URL`;
  const otherwise = "Or add --print, and file the text with another tool.";
  return new Failure(
    "unauthorized",
    `Cannot file the handoff: there is no token for ${hostOf(target)}. ${remedy}. ${otherwise}`,
  );
}
