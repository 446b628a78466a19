import { firstFew } from "../../base/text.ts";
import type { Hub } from "../../hub/context.ts";
import type { ForgeClient } from "../api/client.ts";
import { unlessRefused } from "../api/forge_error.ts";
import type { ForgeUser, Issue } from "../api/shapes.ts";
import { hostOf, repositoryUrl } from "../repository.ts";
import { isListed, isSameAccount } from "../store/authors.ts";
import type { Doubt } from "../store/held.ts";
import { inboxSettings } from "../store/settings.ts";
import { readState } from "../store/state.ts";

/** How long after opening an issue the forge itself may still touch it, to add its labels. */
const SETTLING_MS = { github: 5000, gitea: 1000 };
const NEEDS_ACCESS = "Let the token read the repository (Gitea: read:repository; GitHub: Metadata)";

/** Decides whose words an issue holds. It asks the forge only when it must, and each thing once. */
export class Trust {
  readonly #hub: Hub;
  readonly #client: ForgeClient;
  readonly #authors: readonly string[];
  readonly #host: string;
  #createdAt: Promise<number | undefined> | undefined;
  #otherWriters: Promise<string[] | undefined> | undefined;

  constructor(hub: Hub, client: ForgeClient) {
    this.#hub = hub;
    this.#client = client;
    this.#authors = inboxSettings(hub).inbox_authors;
    this.#host = hostOf(client.repository);
  }

  /** Whether the allowlist has this user's login. */
  lists(user: ForgeUser | null): user is ForgeUser {
    return isListed(this.#authors, this.#host, user);
  }

  /** Why a new or changed issue of a listed author may hold someone else's words, if it may. */
  async doubt(issue: Issue, isNew: boolean): Promise<Doubt | undefined> {
    if (!this.#allows(issue.author)) {
      const login = issue.author?.login;
      const message = `The login ${login} now belongs to another account. If that is right, allow ${login} again.`;
      return { reason: "account_changed", message };
    }
    if (!isNew) return await this.doubtEdits();
    const edited = issue.updatedAt - issue.createdAt > SETTLING_MS[this.#client.repository.provider];
    return await this.#doubtAge(issue) ?? (edited ? await this.doubtEdits() : undefined);
  }

  /** Why an edit in this repository cannot be trusted, if it cannot. */
  async doubtEdits(): Promise<Doubt | undefined> {
    const others = await (this.#otherWriters ??= this.#findOtherWriters());
    if (!others) {
      const message = `The forge would not say who can edit issues. ${NEEDS_ACCESS} to make edits automatic.`;
      return { reason: "could_not_tell", message };
    }
    if (!others.length) return undefined;
    const remedy = "Edits are automatic when everyone with write access is among the Inbox authors.";
    return { reason: "untrusted_edit", message: `An edit could have been made by ${firstFew(others, 5)}. ${remedy}` };
  }

  #allows(user: ForgeUser | null): boolean {
    return this.lists(user) && isSameAccount(this.#hub.store, this.#host, user);
  }

  async #findOtherWriters(): Promise<string[] | undefined> {
    const writers = await unlessRefused(this.#client.writers());
    if (!writers?.items.length || writers.truncated) return undefined;
    return writers.items.filter((user) => !this.#allows(user)).map(({ login }) => login);
  }

  /** A migrated issue looks unedited, and Gitea shows it as written by whoever migrated it. */
  async #doubtAge(issue: Issue): Promise<Doubt | undefined> {
    const { repository } = this.#client;
    const createdAt = await (this.#createdAt ??= unlessRefused(this.#client.createdAt()));
    if (createdAt !== undefined) {
      const message = "It is older than its repository, so it was migrated and its author may be someone else.";
      return issue.createdAt < createdAt ? { reason: "older_than_repository", message } : undefined;
    }
    // An issue opened since the Hub first saw the repository did not come with it.
    const seenAt = readState(this.#hub.store, `first_seen ${repositoryUrl(repository)}`) ?? Infinity;
    if (repository.provider === "github" || issue.createdAt >= seenAt) return undefined;
    const message = `The forge would not say whether it was migrated. ${NEEDS_ACCESS} to make this automatic.`;
    return { reason: "could_not_tell", message };
  }
}
