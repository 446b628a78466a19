import { type ForgeOperations, forgeOperations } from "../../forge/operations.ts";
import { type ReachedHub, reachHub } from "../shared/hub.ts";

/** The inbox of the local or remote Hub. Dispose of it with `using`. */
export function reachInbox(): Promise<ReachedHub<ForgeOperations>> {
  return reachHub(() => Promise.resolve(forgeOperations));
}
