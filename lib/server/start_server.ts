import { Failure, messageOf } from "../base/failure.ts";
import { repeat } from "../base/repeat.ts";
import { MINUTE } from "../base/time.ts";
import { startInbox } from "../forge/schedule.ts";
import { backUpDaily } from "../hub/backups.ts";
import type { Hub } from "../hub/context.ts";
import { nudgeIfDue } from "../hub/nudges.ts";
import { staleDays, timeZone } from "../hub/settings.ts";
import { type Address, localUrl } from "./address.ts";
import { createApp } from "./app.ts";
import { ownerToken } from "./owner_token.ts";

/** How long requests under way get to finish at shutdown. */
const DRAIN_MS = 3_000;

/** A server that is listening. Disposing of it finishes the requests under way and stops its schedules. */
interface RunningServer extends AsyncDisposable {
  url: string;
}

function listen(address: Address, handler: Deno.ServeHandler): Deno.HttpServer<Deno.NetAddr> {
  const { hostname, port } = address;
  try {
    return Deno.serve({ hostname, port, onListen() {} }, handler);
  } catch (cause) {
    const why = cause instanceof Deno.errors.AddrInUse
      ? "that port is in use, perhaps by another Hub. Stop it, or choose another with --port"
      : `${messageOf(cause)}. Check --host and --port`;
    throw new Failure("invalid", `Cannot listen on ${hostname}:${port}: ${why}.`, { cause });
  }
}

/** Serves a Hub over HTTP and starts its schedules. */
export function startServer(hub: Hub, address: Address, log: (message: string) => void): RunningServer {
  // A bad setting stops start-up, rather than some request hours later.
  timeZone(hub);
  staleDays(hub);
  const app = createApp({
    hub,
    ownerToken: ownerToken(hub),
    publicUrl: address.publicUrl,
    importSoon: () => inbox.importSoon(),
    log,
  });
  const server = listen(address, app.fetch);
  const inbox = startInbox(hub, log);
  // Each of these knows whether it is due today.
  const daily = [() => backUpDaily(hub), () => nudgeIfDue(hub)];
  const upkeep = repeat(10 * MINUTE, daily, (error) => log(messageOf(error)));
  return {
    url: localUrl({ ...address, port: server.addr.port }),
    async [Symbol.asyncDispose]() {
      const impatience = Promise.withResolvers<void>();
      const timer = setTimeout(impatience.resolve, DRAIN_MS);
      await Promise.race([
        Promise.all([server.shutdown(), inbox.stop(), upkeep.stop()]),
        impatience.promise,
      ]);
      clearTimeout(timer);
    },
  };
}
