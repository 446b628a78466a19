import { Failure } from "../../base/failure.ts";
import type { ConnectionCheck } from "../../forge/inbox/check_connection.ts";
import { NO_AUTHORS, NO_REPOSITORY } from "../../forge/report.ts";
import type { Command } from "../frame/command.ts";
import { columns, lines } from "../shared/layout.ts";
import { readSecret } from "../shared/secret_input.ts";
import { reachInbox } from "./reach_inbox.ts";

function describe({ url, message, warning }: ConnectionCheck): string {
  return lines(`${url}: ${message}`, warning && `  ${warning}`);
}

/** `adhd-hub inbox add` */
export const add: Command = {
  usage: "URL",
  about: "Add a repository, or replace its token\n" +
    "The token is asked for, or read from stdin. Without one, an earlier token is kept.",
  options: {
    author: { about: "Add this login to the Inbox authors; repeat for more", value: "LOGIN" },
    provider: { about: "github or gitea (default: gitea for any host but github.com)", value: "NAME" },
    "base-url": { about: "The API's root, if the URL does not lead to it", value: "URL" },
  },
  async run({ args: [repo = ""], text, list }) {
    using hub = await reachInbox();
    const token = await readSecret("Forge token (Enter for none):");
    const { url } = await hub.invoke("add_inbox_repository", {
      repo,
      token,
      provider: text("provider"),
      base_url: text("base-url"),
    });
    const { inbox_authors } = await hub.invoke("allow_inbox_author", { login: list("author") });
    const check = (await hub.invoke("test_inbox_repositories", { repo: url })).checks[0]!;
    const { notice } = await hub.invoke("inbox_status", {});
    const next = check.ok
      ? notice ?? (inbox_authors.length ? "Import now with `adhd-hub inbox import`." : NO_AUTHORS)
      : `It is saved all the same. Add it again to correct it, or run \`adhd-hub inbox remove ${url}\`.`;
    return { text: lines(describe(check), next), json: check, failed: !check.ok };
  },
};

/** `adhd-hub inbox list` */
export const list: Command = {
  about: "List the repositories",
  async run() {
    using hub = await reachInbox();
    const json = await hub.invoke("list_inbox_repositories", {});
    const rows = json.repositories.map(({ url, provider, has_token, from_environment }) =>
      [
        url,
        [provider, !has_token && "no token", from_environment && "from the environment"].filter(Boolean).join(", "),
      ] as const
    );
    return { text: columns(rows) || NO_REPOSITORY, json };
  },
};

/** `adhd-hub inbox test` */
export const test: Command = {
  usage: "[REPOSITORY]",
  about: "Try the connection to one repository, or to all",
  async run({ args: [repo] }) {
    using hub = await reachInbox();
    const json = await hub.invoke("test_inbox_repositories", { repo });
    if (!json.checks.length) throw new Failure("not_found", NO_REPOSITORY);
    return { text: lines(...json.checks.map(describe)), json, failed: json.checks.some(({ ok }) => !ok) };
  },
};

/** `adhd-hub inbox remove` */
export const remove: Command = {
  usage: "REPOSITORY",
  about: "Remove a repository and its token; its threads stay",
  async run({ args: [repo = ""] }) {
    using hub = await reachInbox();
    const json = await hub.invoke("remove_inbox_repository", { repo });
    return { text: `Removed ${json.url}. Its threads stay.`, json };
  },
};
