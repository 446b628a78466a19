import * as z from "zod";
import * as fields from "../../hub/fields.ts";
import type { Operation } from "../../hub/operation.ts";
import type { ConnectionCheck } from "../inbox/check_connection.ts";
import { type RepositoryView, type SettingsView, viewRepositories, viewSettings } from "../overview.ts";
import { checkedToken, locateRepository, repositoryUrl } from "../repository.ts";
import { forgetAccount } from "../store/authors.ts";
import { configuredRepositories, repositoryNamed, sameRepository, storeRepository } from "../store/repositories.ts";
import { chosenSettings, inboxSettings, parseAuthors, saveSettings, saveWebhookSecret } from "../store/settings.ts";

const authors = z.union([fields.text(10_000), z.array(fields.name).max(200)])
  .describe("Logins, as a list or with commas. login@host allows one on that forge only");

function loginsOf(given: z.output<typeof authors>): string[] {
  return parseAuthors(String(given));
}

/** `get_inbox_settings` */
export const getSettings: Operation<typeof fields.nothing, SettingsView> = {
  description: "The Issue sync settings.",
  input: fields.nothing,
  access: "owner",
  effect: "read",
  run: viewSettings,
};

const settingsInput = z.object({
  board_enabled: z.boolean().describe("Board and issues"),
  inbox_enabled: z.boolean().describe("Import agent issues"),
  inbox_authors: authors,
  close_imported: z.boolean(),
  status_mirror: z.boolean(),
  webhook_secret: fields.name.regex(/^$|^.{16}/, "needs at least 16 characters").describe("Empty turns webhooks off"),
}).partial();

/** `set_inbox_settings` */
export const setSettings: Operation<typeof settingsInput, SettingsView> = {
  description: "Change Issue sync settings. Those left out keep their values.",
  input: settingsInput,
  access: "owner",
  effect: "write",
  run(call, { inbox_authors, webhook_secret, ...switches }) {
    saveSettings(call, {
      ...switches,
      inbox_authors: inbox_authors === undefined ? undefined : loginsOf(inbox_authors),
    });
    if (webhook_secret !== undefined) saveWebhookSecret(call, webhook_secret);
    return viewSettings(call);
  },
};

const allowInput = z.object({ login: authors });

/** `allow_inbox_author` */
export const allowAuthor: Operation<typeof allowInput, SettingsView> = {
  description: "Add a login to the Inbox authors, trusting the account that has it now.",
  input: allowInput,
  access: "owner",
  effect: "write",
  run(call, { login }) {
    const logins = loginsOf(login);
    saveSettings(call, { inbox_authors: [...new Set([...inboxSettings(call).inbox_authors, ...logins])] });
    for (const entry of logins) forgetAccount(call.store, entry);
    return viewSettings(call);
  },
};

type Repositories = { repositories: RepositoryView[] };

/** `list_inbox_repositories` */
export const listRepositories: Operation<typeof fields.nothing, Repositories> = {
  description: "The repositories that the inbox reads.",
  input: fields.nothing,
  access: "owner",
  effect: "read",
  run: (call) => ({ repositories: viewRepositories(call) }),
};

const addInput = z.object({
  repo: fields.path.describe("Its web or clone URL, or owner/name"),
  provider: fields.name.describe("github or gitea. Left out, any host but github.com is taken for Gitea").optional(),
  base_url: fields.path.describe("The API's root, if the URL does not lead to it").optional(),
  token: fields.path.describe("Left out or empty, an earlier token is kept").optional(),
});

/** `add_inbox_repository` */
export const addRepository: Operation<typeof addInput, Repositories & { url: string }> = {
  description: "Add a repository to the inbox, or replace its token. Import is turned on unless it was turned off.",
  input: addInput,
  access: "owner",
  effect: "write",
  run(call, { token, ...address }) {
    const located = locateRepository(address);
    const earlier = configuredRepositories(call).find((other) => sameRepository(other, located));
    const repository = address.provider || address.base_url ? located : earlier ?? located;
    const { board_enabled = true, inbox_enabled = true } = chosenSettings(call);
    saveSettings(call, { board_enabled, inbox_enabled });
    storeRepository(call, { ...repository, token: checkedToken(token) ?? earlier?.token }, true);
    return { url: repositoryUrl(repository), repositories: viewRepositories(call) };
  },
};

const repositoryInput = z.object({ repo: fields.path.describe("Its URL, or owner/name") });

/** `remove_inbox_repository` */
export const removeRepository: Operation<typeof repositoryInput, Repositories & { url: string }> = {
  description: "Take a repository and its token out of the inbox. Its threads stay.",
  input: repositoryInput,
  access: "owner",
  effect: "write",
  run(call, { repo }) {
    const repository = repositoryNamed(call, repo);
    const url = repositoryUrl(repository);
    // What was held stays held if the repository comes back, but its text goes.
    call.store.run("UPDATE forge_held SET issue = NULL, id = '' WHERE repository = ? AND issue IS NOT NULL", url);
    storeRepository(call, repository, false);
    return { url, repositories: viewRepositories(call) };
  },
};

const testInput = repositoryInput.partial();

/** `test_inbox_repositories` */
export const testRepositories: Operation<typeof testInput, { checks: ConnectionCheck[] }> = {
  description: "Try the connection to one repository, or to all.",
  input: testInput,
  access: "owner",
  effect: "task",
  async run(call, { repo }) {
    const { checkConnection } = await import("../inbox/check_connection.ts");
    const repositories = repo ? [repositoryNamed(call, repo)] : configuredRepositories(call);
    return { checks: await Promise.all(repositories.map((repository) => checkConnection(call, repository))) };
  },
};
