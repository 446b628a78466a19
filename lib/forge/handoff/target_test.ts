import assert from "node:assert/strict";
import type { Env } from "../../base/folders.ts";
import type { ForgeRepository } from "../repository.ts";
import { handoffTarget } from "./target.ts";

function target(address: string, env: Env, configured: ForgeRepository[] = []): string {
  const { api, repo, token } = handoffTarget({ address, env, configured });
  return `${api} ${repo} ${token}`;
}

Deno.test("a handoff uses the token that was given for its host", () => {
  assert.equal(target("git@github.com:o/r.git", { GITHUB_TOKEN: "t" }), "https://api.github.com o/r t");
  assert.equal(target("https://x-access-token:t@github.com/o/r", {}), "https://api.github.com o/r t");
  assert.equal(
    target("git@ghe.test:o/r", { GH_HOST: "ghe.test", GH_ENTERPRISE_TOKEN: "t" }),
    "https://ghe.test/api/v3 o/r t",
  );
  const own = { ADHD_HUB_FORGE_BASE_URL: "http://git.test:3000", ADHD_HUB_FORGE_TOKEN: "t" };
  assert.equal(target("ssh://git@git.test:2222/o/r.git", own), "http://git.test:3000/api/v1 o/r t");
  const saved = ["other", "r"].map((name) => ({
    provider: "gitea" as const,
    api: "https://git.test/api/v1",
    repo: `o/${name}`,
    token: name,
  }));
  assert.equal(target("https://git.test/o/r", {}, saved), "https://git.test/api/v1 o/r r");
});

Deno.test("a remote on another host gets none of those tokens", () => {
  const env = { GH_TOKEN: "t", GH_ENTERPRISE_TOKEN: "t", GITEA_TOKEN: "t", ADHD_HUB_FORGE_TOKEN: "t" };
  assert.equal(target("https://github.com.other.test/o/r", env), "https://github.com.other.test/api/v1 o/r undefined");
  const own = { ADHD_HUB_FORGE_BASE_URL: "https://git.test", ADHD_HUB_FORGE_TOKEN: "t" };
  assert.equal(target("https://git.test:8443/o/r", own), "https://git.test:8443/api/v1 o/r undefined");
  assert.equal(target("https://github.com/o/r", own), "https://api.github.com o/r undefined");
});
