import { type Hub, ownCall } from "../../hub/context.ts";
import { invoker } from "../../hub/operation.ts";
import { hubOperations } from "../../hub/operations.ts";
import type { Address } from "../../server/address.ts";
import { startServer } from "../../server/start_server.ts";
import { signInLink } from "../../ui/paths.ts";
import { tell } from "../frame/output.ts";
import { untilStopped } from "../frame/signals.ts";
import { announce } from "./announcement.ts";

/** Serves a Hub until the program is stopped, then closes it. `started` is given a way to make a sign-in link. */
export async function serveHub(
  hub: Hub,
  address: Address,
  started: (newLink: () => Promise<string>) => Promise<void>,
): Promise<void> {
  using _store = hub.store;
  const stopped = untilStopped();
  await using server = startServer(hub, address, tell);
  const url = address.publicUrl?.origin ?? server.url;
  using _announcement = hub.dataDir ? announce(hub.dataDir, url) : undefined;
  await tell(`adhd-hub is listening on ${server.url}`);
  await started(async () =>
    signInLink(url, (await invoker(hubOperations, ownCall(hub))("create_sign_in_code", {})).code)
  );
  await stopped;
}
