import assert from "node:assert/strict";
import { checkedToken, locateRepository, type RepositoryAddress } from "./repository.ts";

Deno.test("locateRepository finds the API from any way of naming a repository", () => {
  const github = "github https://api.github.com";
  const cases: [RepositoryAddress, string][] = [
    [{ repo: " o/r " }, github],
    [{ repo: "github.com/o/r" }, github],
    [{ repo: "https://user:secret@github.com/o/r.git" }, github],
    [{ repo: "https://www.github.com/o/r/issues/7" }, github],
    [{ repo: "git@github.com:o/r.git" }, github],
    [{ repo: "ssh://git@ssh.github.com:443/o/r.git" }, github],
    [{ repo: "https://ghe.test/o/r", provider: "GitHub" }, "github https://ghe.test/api/v3"],
    [{ repo: "o/r", base_url: "https://ghe.test/api/v3/" }, "github https://ghe.test/api/v3"],
    [{ repo: "o/r", provider: "github", base_url: "http://127.0.0.1:9" }, "github http://127.0.0.1:9"],
    [{ repo: "http://git.test:3000/sub/o/r/" }, "gitea http://git.test:3000/sub/api/v1"],
    [{ repo: "ssh://git@git.test:2222/o/r.git", provider: "forgejo" }, "gitea https://git.test/api/v1"],
    [{ repo: "o/r", provider: "gitea", base_url: "https://git.test/" }, "gitea https://git.test/api/v1"],
    [{ repo: "o/r", provider: "gitea", base_url: "https://git.test/api/v1" }, "gitea https://git.test/api/v1"],
  ];
  for (const [address, expected] of cases) {
    const { provider, api, repo } = locateRepository(address);
    assert.equal(`${provider} ${api} ${repo}`, `${expected} o/r`, address.repo);
  }
});

Deno.test("locateRepository and checkedToken name what is wrong, without repeating a secret", () => {
  assert.throws(() => locateRepository({ repo: "https://secret@github.com/o" }), /^(?!.*secret).*owner\/name/);
  assert.throws(() => locateRepository({ repo: "o/.." }), /owner\/name/);
  assert.throws(() => locateRepository({ repo: "ftp://git.test/o/r" }), /not an http, https or ssh URL/);
  assert.throws(() => locateRepository({ repo: "o/r", provider: "gitea" }), /needs a full URL/);
  assert.throws(() => locateRepository({ repo: "o/r", provider: "gitlab" }), /github or gitea, not "gitlab"/);
  assert.throws(() => checkedToken("secret\nmore"), /^(?!.*secret).*no token has/);
});
