import { Failure } from "../base/failure.ts";
import { ifPresent } from "../base/files.ts";
import { dataDir, type Env } from "../base/folders.ts";
import { fileSecrets } from "../base/secrets.ts";
import { counted } from "../base/text.ts";
import { hubAddress, saveConnection } from "../client/connection.ts";
import type { HubLink } from "../client/hub_link.ts";
import { localLink } from "../client/local_link.ts";
import { outboxEntries, rewrite } from "../client/outbox.ts";
import { ANSWER_WITHIN_MS, remoteLink } from "../client/remote_link.ts";
import { databasePath } from "../hub/open_store.ts";
import { hubOperations } from "../hub/operations.ts";
import type { Command } from "./frame/command.ts";
import { importSummary } from "./import.ts";
import { setUpProject } from "./setup.ts";
import { agrees } from "./shared/agrees.ts";
import { lines } from "./shared/layout.ts";
import { readSecret } from "./shared/secret_input.ts";

async function countLocalThreads(local: HubLink, env: Env): Promise<number> {
  if (!ifPresent(() => Deno.statSync(databasePath(dataDir(env))))) return 0;
  return (await local.call("list_threads", { status: "all", limit: 1 }, {}) as { total: number }).total;
}

/** Offers to take along the local threads, and the saves that wait for another address. Gives what to say of it. */
async function moveWork(
  remote: HubLink,
  url: string,
  isOwner: boolean,
  env: Env,
  wanted: (question: string) => boolean,
): Promise<string[]> {
  using local = localLink(env, hubOperations);
  const said = [];
  const again = `\`adhd-hub connect ${url} --move\``;
  const threads = await countLocalThreads(local, env);
  if (threads && !isOwner) {
    said.push(
      `${counted(threads, "local thread")} stayed behind: moving them needs the owner's token. Run ${again} with it.`,
    );
  } else if (threads && wanted(`Copy ${counted(threads, "local thread")} to that Hub?`)) {
    said.push(importSummary(await remote.importData(await new Response(await local.exportData()).bytes())));
  } else if (threads) said.push(`${counted(threads, "local thread")} stayed behind. ${again} copies them.`);

  const strays = [...outboxEntries(dataDir(env))].filter((entry) => !entry.refused && entry.url !== url);
  if (strays.length && wanted(`Send it the ${counted(strays.length, "save")} waiting for another address?`)) {
    for (const entry of strays) rewrite({ ...entry, url });
    said.push(`${counted(strays.length, "waiting save")} will go there with your next call.`);
  }
  return said;
}

/** `adhd-hub connect` */
export const command: Command = {
  usage: "[URL] [DIR]",
  about:
    "Asks for a token (or reads it from stdin or ADHD_HUB_AUTH_TOKEN), tests it, and stores it with mode 0600.\nWith DIR, it also runs `setup` on that project.",
  options: {
    move: { about: "Copy this machine's threads to that Hub without asking" },
    "continuity-guard": { about: "With DIR: also install the guard" },
    local: { about: "Forget the connection, and go back to this machine's database" },
  },
  async run({ args: [address, dir], on }) {
    const env = Deno.env.toObject();
    const secrets = fileSecrets(dataDir(env));
    if (on("local")) {
      saveConnection(secrets, undefined);
      return { text: "This machine now uses its own database.", json: { url: null } };
    }
    if (!address) throw new Failure("usage", "Missing URL.");
    const url = hubAddress(address, "that URL");
    const token = env.ADHD_HUB_AUTH_TOKEN?.trim() || await readSecret(`Paste a token for ${url}:`);
    if (!token) {
      throw new Failure(
        "invalid",
        "Cannot connect: no token was given. `adhd-hub token create NAME` on the Hub makes one.",
      );
    }
    using remote = remoteLink({ url, token });
    const { role } = await remote.call("who_am_i", {}, {}, AbortSignal.timeout(2 * ANSWER_WITHIN_MS)) as {
      role: string;
    };
    saveConnection(secrets, { url, token });
    const moved = await moveWork(remote, url, role === "owner", env, (question) => on("move") || agrees(question));
    const overridden = env.ADHD_HUB_URL?.trim() && hubAddress(env.ADHD_HUB_URL, "ADHD_HUB_URL") !== url &&
      "ADHD_HUB_URL is set to another Hub, and wins until you unset it.";
    const setup = dir ? setUpProject({ dir, guard: on("continuity-guard") }, env) : undefined;
    const text = lines(
      `Connected to ${url} as ${role === "owner" ? "its owner" : "an agent"}. Restart any agent that is running.`,
      ...moved,
      overridden,
      setup?.text,
    );
    return { text, json: { url, role, moved, setup: setup?.json }, failed: setup?.failed };
  },
};
