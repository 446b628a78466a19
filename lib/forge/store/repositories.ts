// Each repository is kept with its token, outside the database, so that no imported data can redirect a token.
import { Failure } from "../../base/failure.ts";
import type { Env } from "../../base/folders.ts";
import type { Hub } from "../../hub/context.ts";
import { checkedToken, type ForgeRepository, locateRepository, repositoryUrl } from "../repository.ts";

const SECRET = "forge-repositories";

type Holder = Pick<Hub, "env" | "secrets">;

/** The repository that the environment names, if it names one. */
export function environmentRepository(env: Env): ForgeRepository | undefined {
  const repo = [env.ADHD_HUB_FORGE_OWNER?.trim(), env.ADHD_HUB_FORGE_REPO?.trim()].filter(Boolean).join("/");
  if (!repo) return undefined;
  if (!repo.includes("/")) {
    throw new Failure("invalid", "Cannot use the forge: set both ADHD_HUB_FORGE_OWNER and ADHD_HUB_FORGE_REPO.");
  }
  const address = { repo, provider: env.ADHD_HUB_FORGE_PROVIDER, base_url: env.ADHD_HUB_FORGE_BASE_URL };
  return { ...locateRepository(address), token: checkedToken(env.ADHD_HUB_FORGE_TOKEN) };
}

/** Whether two entries name one repository. */
export function sameRepository(a: ForgeRepository, b: ForgeRepository): boolean {
  return repositoryUrl(a).toLowerCase() === repositoryUrl(b).toLowerCase();
}

function stored({ secrets }: Holder): ForgeRepository[] {
  try {
    return JSON.parse(secrets.get(SECRET) || "[]");
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The parser's own message quotes the file, which holds tokens.
    const remedy = "Delete it, and run `adhd-hub inbox add` again.";
    throw new Failure("store_failed", `Cannot read secrets/${SECRET} in the data folder: it is not JSON. ${remedy}`);
  }
}

/** Every configured repository, with its token. */
export function configuredRepositories(hub: Holder): ForgeRepository[] {
  const fixed = environmentRepository(hub.env);
  return fixed ? [fixed, ...stored(hub).filter((other) => !sameRepository(other, fixed))] : stored(hub);
}

/** The configured repository that a URL, or `owner/name`, stands for. */
export function repositoryNamed(hub: Holder, name: string): ForgeRepository {
  const wanted = name.trim().replace(/(?:\.git)?\/?$/, "").toLowerCase();
  const [only, ...others] = configuredRepositories(hub).filter((repository) =>
    `/${repositoryUrl(repository).toLowerCase()}`.endsWith(`/${wanted}`)
  );
  if (only && !others.length) return only;
  const cause = only ? "several have that name, so give its URL" : "the inbox has none of that name";
  throw new Failure("not_found", `Cannot find the repository "${name}": ${cause}. \`adhd-hub inbox list\` shows them.`);
}

/** Stores a repository in place of its earlier entry, or with `keep` false removes it. Call it in a transaction. */
export function storeRepository(hub: Holder, repository: ForgeRepository, keep: boolean): void {
  const fixed = environmentRepository(hub.env);
  if (fixed && sameRepository(fixed, repository)) {
    throw new Failure("invalid", `Cannot change ${fixed.repo}: ADHD_HUB_FORGE_REPO sets it. Change the environment.`);
  }
  const others = stored(hub).filter((other) => !sameRepository(other, repository));
  hub.secrets.set(SECRET, JSON.stringify(keep ? [...others, repository] : others));
}
