// Reaches the issue behind a thread.
import { Failure } from "../../base/failure.ts";
import { threadById } from "../../hub/threads.ts";
import type { ForgeClient, Listing } from "../api/client.ts";
import { ForgeError } from "../api/forge_error.ts";
import type { Comment, Issue } from "../api/shapes.ts";
import { repositoryUrl } from "../repository.ts";
import { configuredRepositories } from "../store/repositories.ts";
import { type Source, sourceOfThread } from "../store/sources.ts";
import { type InboxCall, withClient } from "./context.ts";
import { keyOf } from "./reading.ts";

/** The source of a thread, which must have one. */
export function linkedSource({ store }: InboxCall, id: string): Source {
  const source = sourceOfThread(store, threadById(store, id).id);
  if (!source) {
    throw new Failure("not_found", `Cannot find a source issue: the thread "${id}" was not imported from one.`);
  }
  return source;
}

/** Runs `work` on the client of the repository that a source is in. */
export function withSourceClient<T>(
  call: InboxCall,
  source: Source,
  work: (client: ForgeClient) => Promise<T>,
): Promise<T> {
  const repo = source.repository.split("/").slice(-2).join("/");
  const all = configuredRepositories(call);
  // A repository that is now configured under its new name still answers to the old one.
  const repository = [...all, ...all.map((other) => ({ ...other, repo }))]
    .find((candidate) => repositoryUrl(candidate) === source.repository);
  if (repository) return withClient(call, repository, work);
  throw new ForgeError(
    `Cannot reach ${repo}: it is not in the inbox. Run \`adhd-hub inbox add ${source.repository}\`.`,
  );
}

/** Fetches a thread's issue. Its number alone proves nothing: a repository's old name can be used again. */
export async function fetchSource(client: ForgeClient, source: Source): Promise<Issue> {
  const issue = await client.issue(source.number);
  if (keyOf(source.repository, issue) === source.key && !issue.isPullRequest) return issue;
  const cause = "the issue was moved, or another now has its address";
  throw new ForgeError(`Cannot read issue ${source.number} of ${client.repository.repo}: ${cause}.`, { status: 410 });
}

/** The comments on a thread's issue. They are for display, and are never stored. */
export function sourceComments(call: InboxCall, threadId: string): Promise<Listing<Comment>> {
  const source = linkedSource(call, threadId);
  return withSourceClient(call, source, (client) => client.comments(source.number));
}
