import { dataDir } from "../../base/folders.ts";
import { callerAt } from "../../client/caller.ts";
import { chooseLink, type ChosenLink } from "../../client/choose_link.ts";
import type { QUEUEABLE, Queued } from "../../client/outbox_link.ts";
import { ANSWER_WITHIN_MS } from "../../client/remote_link.ts";
import type { Caller } from "../../hub/context.ts";
import type { InputOf, Invoke, OperationTable } from "../../hub/operation.ts";
import type { HubOperations } from "../../hub/operations.ts";
import type { Saved } from "../../hub/operations/saving.ts";
import { inCommandLineTerms } from "./option_names.ts";

/** The Hub as a command sees it, local or remote. Dispose of it with `using`. */
export interface ReachedHub<Table> extends ChosenLink, Disposable {
  invoke: Invoke<Omit<Table, typeof QUEUEABLE[number]>>;
  /** Makes a write that may wait in the outbox. */
  save<Name extends typeof QUEUEABLE[number]>(name: Name, input: InputOf<HubOperations[Name]>): Promise<Saved | Queued>;
  caller: Caller;
  dataDir: string;
}

/** How a command calls the Hub. */
interface ReachOptions {
  /** Says when to give up on one call to a remote Hub. Without it, a Hub that is up gets as long as it needs. */
  deadline?: () => AbortSignal;
  /** Where the calls come from; by default the current folder. */
  folder?: string;
}

/** The Hub's own operations. */
export async function loadHubOperations(): Promise<HubOperations> {
  return (await import("../../hub/operations.ts")).hubOperations;
}

/** Reaches the configured Hub, or else the local database, for the operations of a table. */
export async function reachHub<Table extends OperationTable>(
  loadTable: () => Promise<Table>,
  { deadline, folder = "." }: ReachOptions = {},
): Promise<ReachedHub<Table>> {
  const env = Deno.env.toObject();
  const chosen = await chooseLink(env, loadTable);
  const here = callerAt(folder);
  // A person in some folder outside any repository does not mean to start a project there.
  const caller = here.in_repository ? here : { ...here, passing_through: true };
  const call = (name: string, input: unknown) =>
    chosen.link.call(name, input, caller, chosen.url ? deadline?.() : undefined).catch(inCommandLineTerms);
  return {
    ...chosen,
    invoke: call as ReachedHub<Table>["invoke"],
    save: call as ReachedHub<Table>["save"],
    caller,
    dataDir: dataDir(env),
    [Symbol.dispose]: () => chosen.link[Symbol.dispose](),
  };
}

/** Reaches the Hub for quick thread work, giving up on a remote one that does not answer promptly. */
export function reachThreads(options: ReachOptions = {}): Promise<ReachedHub<HubOperations>> {
  return reachHub(loadHubOperations, { deadline: () => AbortSignal.timeout(ANSWER_WITHIN_MS), ...options });
}
