// A real, throwaway Gitea on loopback.
import assert from "node:assert/strict";
import { userInfo } from "node:os";
import { dirname } from "node:path";
import { sleep } from "../../lib/base/sleep.ts";
import { installedTool } from "./tools.ts";

/** Who can sign in. Tests make alice the owner, bob a collaborator and mallory an outsider. */
type GiteaUser = "alice" | "bob" | "mallory";

function settings(dir: string, port: number) {
  return `RUN_MODE = prod
RUN_USER = ${userInfo().username}
WORK_PATH = ${dir}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = ${Deno.uid() === 0}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${dir}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
; The default queue is polled, which delays a webhook by up to two seconds.
[queue]
TYPE = channel
[webhook]
ALLOWED_HOST_LIST = loopback
[log]
LEVEL = Error
`;
}

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** Starts Gitea, which takes a few seconds. `await using gitea = await startGitea()` removes it afterwards. */
export async function startGitea() {
  const program = installedTool("conda/bin/gitea");
  const dir = Deno.makeTempDirSync({ prefix: "adhd-hub-gitea-" });
  const port = freePort();
  const url = `http://127.0.0.1:${port}`;
  Deno.writeTextFileSync(`${dir}/app.ini`, settings(dir, port));
  const env = { HOME: dir, USER: userInfo().username, GITEA_WORK_DIR: dir, PATH: `${dirname(program)}:/usr/bin:/bin` };
  const command = (args: string[], stdout: "piped" | "null") =>
    new Deno.Command(program, { args: ["--config", `${dir}/app.ini`, ...args], clearEnv: true, env, stdout });

  async function admin(args: string) {
    const { success, stdout, stderr } = await command(args.split(" "), "piped").output();
    assert.ok(success, `gitea ${args}: ${new TextDecoder().decode(stderr)}`);
    return /\b[\da-f]{40}\b/.exec(new TextDecoder().decode(stdout))?.[0] ?? "";
  }
  const newUser = (name: GiteaUser) =>
    admin(
      `admin user create --username ${name} --email ${name}@example.invalid --password throwaway-${name} ` +
        "--must-change-password=false --access-token --access-token-scopes write:issue,write:repository,write:user",
    );

  await admin("migrate");
  const tokens = { alice: await newUser("alice"), bob: await newUser("bob"), mallory: await newUser("mallory") };
  const server = command(["web"], "null").spawn();
  let running = true;
  const stopped = server.status.then(() => running = false);
  const isUp = () => fetch(`${url}/api/healthz`).then(async (reply) => (await reply.text(), reply.ok), () => false);
  while (!await isUp()) {
    assert.ok(running, "Gitea stopped before it was ready");
    await sleep(100);
  }

  /** Calls the API as a user, expects success, and gives the reply's JSON. */
  async function api(user: GiteaUser, method: string, path: string, body?: object) {
    const headers = { authorization: `token ${tokens[user]}`, "content-type": "application/json" };
    const reply = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    assert.ok(reply.ok, `${method} ${path}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  }

  return {
    url,
    tokens,
    api,
    /** Makes another token for a user, with only the given scopes. */
    newToken: (user: GiteaUser, scopes: string) =>
      admin(
        `admin user generate-access-token --username ${user} --token-name ${crypto.randomUUID()} --scopes ${scopes}`,
      ),
    /** Makes a repository of alice's. With `shared`, bob can write to it and anyone can open an issue. */
    async repository(name: string, { shared = false } = {}) {
      const path = `/repos/alice/${name}`;
      await api("alice", "POST", "/user/repos", { name, private: !shared, auto_init: shared, default_branch: "main" });
      if (shared) await api("alice", "PUT", `${path}/collaborators/bob`, { permission: "write" });
      return {
        url: `${url}/alice/${name}`,
        /** Its path in the API. */
        path,
        open: (title: string, body: string, user: GiteaUser = "alice") =>
          api(user, "POST", `${path}/issues`, { title, body }),
        edit: (number: number, change: object, user: GiteaUser = "alice") =>
          api(user, "PATCH", `${path}/issues/${number}`, change),
        issue: (number: number) => api("alice", "GET", `${path}/issues/${number}`),
      };
    },
    async [Symbol.asyncDispose]() {
      if (running) server.kill("SIGKILL");
      await stopped;
      Deno.removeSync(dir, { recursive: true });
    },
  };
}
