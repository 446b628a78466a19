import { Failure } from "../../base/failure.ts";
import { randomId } from "../../base/ids.ts";
import { MINUTE } from "../../base/time.ts";
import type { ForgeClient } from "../api/client.ts";
import { ForgeError } from "../api/forge_error.ts";
import type { InboxError } from "../report.ts";
import { type ForgeRepository, repositoryUrl } from "../repository.ts";
import { configuredRepositories } from "../store/repositories.ts";
import { inboxSettings } from "../store/settings.ts";
import { selectSources, type Source, sourceOfThread, updateSource } from "../store/sources.ts";
import { readState, writeState } from "../store/state.ts";
import { closeSource } from "./close.ts";
import { type InboxCall, withClient } from "./context.ts";
import { mirrorSource } from "./mirror.ts";

const LEASE_MS = 2 * MINUTE;
/** A token that may not write fails on every issue alike. */
const MOST_REFUSALS = 10;

interface Job {
  source: Source;
  run(call: InboxCall, client: ForgeClient, source: Source): Promise<void>;
}

function jobsFor(call: InboxCall, repository: ForgeRepository): Job[] {
  const { board_enabled, close_imported, status_mirror } = inboxSettings(call);
  // At random, so that issues which always fail do not keep the others waiting.
  const jobs = (wanted: boolean, run: Job["run"], clauses: string) =>
    (board_enabled && wanted
      ? selectSources(call.store, `${clauses} ORDER BY random()`, repositoryUrl(repository))
      : [])
      .map((source) => ({ source, run }));
  return [
    ...jobs(close_imported, closeSource, "WHERE repository = ? AND pending IS NOT NULL"),
    // Turning the mirror on does not comment on work that was finished long ago.
    ...jobs(
      status_mirror,
      mirrorSource,
      `JOIN threads ON threads.id = thread_id WHERE repository = ? AND mirror_revision IS NOT revision
       AND (mirror_hash IS NOT NULL OR finished_at IS NULL)`,
    ),
  ];
}

/** Takes or renews the right to write, so that two processes do not both make a label or a comment. */
function lease(call: InboxCall, holder: string): boolean {
  return call.store.transaction(() => {
    const now = call.now().getTime();
    const current = readState(call.store, "write_lease");
    if (current && current.holder !== holder && current.until > now) return false;
    writeState(call.store, "write_lease", { holder, until: now + LEASE_MS });
    return true;
  });
}

async function runJobs(call: InboxCall, client: ForgeClient, holder: string, errors: InboxError[]): Promise<void> {
  let refusals = 0;
  for (const { source: listed, run } of jobsFor(call, client.repository)) {
    const source = sourceOfThread(call.store, listed.thread_id);
    if (refusals >= MOST_REFUSALS || call.signal?.aborted || !lease(call, holder)) return;
    try {
      if (source) await run(call, client, source);
    } catch (error) {
      if (!(error instanceof ForgeError && error.isRefusal)) throw error;
      refusals++;
      errors.push({ repo: client.repository.repo, message: error.message });
      // An issue that is gone is reported once, and tried again only after its thread changes.
      if (error.status === 410 || error.status === 404) giveUp(call, listed);
    }
  }
}

function giveUp({ store }: InboxCall, source: Source): void {
  const mirror_revision = store.value<number>("SELECT revision FROM threads WHERE id = ?", source.thread_id) ?? null;
  updateSource(store, source, { pending: null, mirror_revision });
}

/** Does the closing, labelling and mirroring that is due. What fails is reported, and stays due. */
export async function writeBack(call: InboxCall): Promise<InboxError[]> {
  const repositories = configuredRepositories(call).filter((repository) => jobsFor(call, repository).length);
  const holder = randomId(10);
  const errors: InboxError[] = [];
  if (!repositories.length) writeState(call.store, "write_errors", undefined);
  if (!repositories.length || !lease(call, holder)) return errors;
  try {
    for (const repository of repositories) {
      await withClient(call, repository, (client) => runJobs(call, client, holder, errors)).catch((error) => {
        if (!(error instanceof Failure)) throw error;
        errors.push({ repo: repository.repo, message: error.message });
      });
    }
    if (!call.signal?.aborted) writeState(call.store, "write_errors", errors);
    return errors;
  } finally {
    if (readState(call.store, "write_lease")?.holder === holder) writeState(call.store, "write_lease", undefined);
  }
}
