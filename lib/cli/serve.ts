import { openHub } from "../hub/open_hub.ts";
import { serverAddress } from "../server/address.ts";
import { startServer } from "../server/start_server.ts";
import type { Command } from "./command.ts";
import { tell } from "./output.ts";
import { untilStopped } from "./signals.ts";

/** `adhd-hub serve` */
export const command: Command = {
  about: "Serves MCP at /mcp, REST at /api/ and the dashboard at /ui/.",
  options: {
    host: { value: "HOST", about: "The address to listen on (default: ADHD_HUB_HOST, or 127.0.0.1)" },
    port: { value: "PORT", about: "The port (default: ADHD_HUB_PORT, or 8787)" },
  },
  async run({ text }) {
    const env = Deno.env.toObject();
    const address = serverAddress(env, text("host"), text("port"));
    const hub = await openHub(env);
    using _store = hub.store;
    const stopped = untilStopped();
    await using server = startServer(hub, address, tell);
    await tell(`adhd-hub is listening on ${server.url}`);
    if (!env.ADHD_HUB_AUTH_TOKEN) await tell(`The owner's token is in ${hub.dataDir}/secrets/owner-token`);
    await stopped;
  },
};
