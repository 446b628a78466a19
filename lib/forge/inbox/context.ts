import type { Call } from "../../hub/context.ts";
import { ForgeClient } from "../api/client.ts";
import type { ConnectionOptions } from "../api/connection.ts";
import { ForgeError } from "../api/forge_error.ts";
import { type ForgeRepository, repositoryUrl } from "../repository.ts";
import { readState, writeState } from "../store/state.ts";

/** A call to the Hub that may reach a forge. */
export type InboxCall = Call & ConnectionOptions;

/** Runs `work` on a repository's client, unless its rate limit is known to be spent. */
export async function withClient<T>(
  call: InboxCall,
  repository: ForgeRepository,
  work: (client: ForgeClient) => Promise<T>,
): Promise<T> {
  const limit = `limited_until ${repositoryUrl(repository)}` as const;
  const retryAt = readState(call.store, limit) ?? 0;
  if (retryAt > call.now().getTime()) {
    const until = new Date(retryAt).toISOString();
    throw new ForgeError(`Cannot reach ${repository.repo}: the forge's rate limit is reached until ${until}.`);
  }
  try {
    return await work(new ForgeClient(repository, call));
  } catch (error) {
    if (error instanceof ForgeError && error.retryAt) writeState(call.store, limit, error.retryAt);
    throw error;
  }
}
