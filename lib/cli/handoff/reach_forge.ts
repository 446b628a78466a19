import { Failure } from "../../base/failure.ts";
import { dataDir, type Env } from "../../base/folders.ts";
import { remoteUrl, type Repository } from "../../base/git.ts";
import { fileSecrets } from "../../base/secrets.ts";
import { ForgeClient } from "../../forge/api/client.ts";
import { handoffTarget, noToken } from "../../forge/handoff/target.ts";
import { checkedToken, type ForgeRepository, hostOf, repositoryUrl } from "../../forge/repository.ts";
import { configuredRepositories, environmentRepository } from "../../forge/store/repositories.ts";
import type { Invocation } from "../frame/command.ts";

async function tokenFromGh(target: ForgeRepository): Promise<string | undefined> {
  if (target.provider !== "github") return undefined;
  // Only what gh has stored for this host: it would hand out these variables for other hosts too.
  const env = { GH_TOKEN: "", GITHUB_TOKEN: "", GH_ENTERPRISE_TOKEN: "", GITHUB_ENTERPRISE_TOKEN: "" };
  const args = ["auth", "token", "--hostname", hostOf(target)];
  try {
    const { success, stdout } = await new Deno.Command("gh", { args, env, signal: AbortSignal.timeout(5000) }).output();
    return success ? checkedToken(new TextDecoder().decode(stdout)) : undefined;
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

/** A client for the repository that `--repo` names, or else the environment, or else the clone's remote. */
export async function reachForge(
  invocation: Invocation,
  clone: Repository | undefined,
  env: Env,
): Promise<ForgeClient> {
  const fixed = environmentRepository(env);
  const address = invocation.text("repo") ?? (fixed && repositoryUrl(fixed)) ?? (clone && remoteUrl(clone));
  // A bare `owner/name` would be taken for a repository on github.com, which may be someone else's.
  if (!address || /^(?:[./]|file:|[\w.-]+(?:\/[\w.-]+)?\/?$)/.test(address)) {
    const remedy = "Give --repo with its full URL, or --print.";
    throw new Failure("invalid", `Cannot file the handoff: there is no repository on a forge to file it in. ${remedy}`);
  }
  const configured = configuredRepositories({ env, secrets: fileSecrets(dataDir(env)) });
  const target = handoffTarget({ address, provider: invocation.text("provider"), configured, env });
  const token = target.token ?? await tokenFromGh(target);
  if (!token) throw noToken(target);
  return new ForgeClient({ ...target, token }, { env, now: () => new Date() });
}
