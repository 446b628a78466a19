import type { Env } from "../base/folders.ts";
import type { Hub } from "../hub/context.ts";
import { openHub } from "../hub/open_hub.ts";
import { type OperationTable, runOperation } from "../hub/operation.ts";
import type { HubLink } from "./hub_link.ts";

/** The link to this machine's database, whose user is its owner. The database opens on first use. */
export function localLink(env: Env, table: OperationTable): HubLink & { hub(): Promise<Hub> } {
  let opened: Hub | undefined;
  let opening: Promise<Hub> | undefined;
  // A failure is not kept, so a long-running server recovers once its cause is fixed.
  const hub = async () => opened ??= await (opening ??= openHub(env).finally(() => opening = undefined));
  return {
    hub,
    call: async (name, input, caller) => runOperation(table, name, { ...await hub(), role: "owner", caller }, input),
    exportData: async () => (await import("../hub/transfer/export.ts")).exportStream(await hub()),
    importData: async (bytes) => (await import("../hub/transfer/import.ts")).importBytes(await hub(), bytes),
    [Symbol.dispose]: () => opened?.store[Symbol.dispose](),
  };
}
