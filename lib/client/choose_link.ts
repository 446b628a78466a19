import { detectEnvironment } from "../base/environment.ts";
import { Failure } from "../base/failure.ts";
import { dataDir, type Env } from "../base/folders.ts";
import { fileSecrets } from "../base/secrets.ts";
import type { Hub } from "../hub/context.ts";
import type { OperationTable } from "../hub/operation.ts";
import { configuredConnection } from "./connection.ts";
import type { HubLink } from "./hub_link.ts";
import { withOutbox } from "./outbox_link.ts";
import { remoteLink } from "./remote_link.ts";

/** A link, and where it leads. */
export interface ChosenLink {
  link: HubLink;
  /** The Hub's address; undefined unless it is on the network. */
  url?: string;
  /** Set only for this machine's own database: the Hub itself, for the work that a server would otherwise do. */
  localHub?(): Promise<Hub>;
}

/** A link on which everything fails in the same way. */
function failingLink(failure: Failure): HubLink {
  const fail = () => Promise.reject(failure);
  return { call: fail, exportData: fail, importData: fail, [Symbol.dispose]() {} };
}

/** The configured Hub, or else the local database. The table is loaded only if this process must run or check it. */
export async function chooseLink(env: Env, loadTable: () => Promise<OperationTable>): Promise<ChosenLink> {
  const folder = dataDir(env);
  const connection = configuredConnection(env, fileSecrets(folder));
  // A sandbox's disk is thrown away, so nothing kept there may pass for a save.
  const throwaway = detectEnvironment(env).kind === "CLOUD_AGENT";
  if (connection) {
    const { url } = connection;
    const checkInput = async (name: string, input: unknown) => {
      const [{ checkedInput }, table] = await Promise.all([import("../hub/operation.ts"), loadTable()]);
      checkedInput(table, name, input);
    };
    const link = remoteLink(connection);
    return {
      url,
      link: throwaway ? link : withOutbox(link, { url, dataDir: folder, now: () => new Date(), checkInput }),
    };
  }
  if (throwaway) {
    const message =
      "Cannot reach a Hub: this is a cloud sandbox and ADHD_HUB_URL is not set. File an [ADHD] issue instead (`adhd-hub handoff`).";
    return { link: failingLink(new Failure("hub_unavailable", message)) };
  }
  const [{ localLink }, table] = await Promise.all([import("./local_link.ts"), loadTable()]);
  const link = localLink(env, table);
  return { link, localHub: link.hub };
}
