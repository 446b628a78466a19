import { ForgeError } from "../api/forge_error.ts";
import { type ForgeRepository, repositoryUrl } from "../repository.ts";
import { type InboxCall, withClient } from "./context.ts";
import { noteSeen } from "./poll.ts";
import { isForTheHub } from "./selection.ts";
import { Trust } from "./trust.ts";

/** The result of trying a repository. */
export interface ConnectionCheck {
  repo: string;
  url: string;
  ok: boolean;
  message: string;
  /** Why edits there will wait for review, if they will. */
  warning?: string;
}

/** Lists a repository's issues, which is the least that a token must allow, and sees whether edits are trusted. */
export async function checkConnection(call: InboxCall, repository: ForgeRepository): Promise<ConnectionCheck> {
  const names = { repo: repository.repo, url: repositoryUrl(repository) };
  try {
    return await withClient(call, repository, async (client) => {
      const { items } = await client.openIssues();
      noteSeen(call, names.url);
      const waiting = items.filter((issue) => !issue.isPullRequest && isForTheHub(issue, { link: "none" })).length;
      const doubt = await new Trust(call, client).doubtEdits();
      const warning = doubt && `Edited issues will wait for your review. ${doubt.message}`;
      return { ...names, ok: true, message: `Connected. Open issues for the Hub: ${waiting}.`, warning };
    });
  } catch (error) {
    if (!(error instanceof ForgeError)) throw error;
    return { ...names, ok: false, message: error.message };
  }
}
