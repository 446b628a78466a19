import { expandHome } from "../base/folders.ts";
import { resolvePath } from "../base/paths.ts";
import { openHub } from "../hub/open_hub.ts";
import { type Address, serverAddress } from "../server/address.ts";
import { ownerToken } from "../server/owner_token.ts";
import type { Command } from "./frame/command.ts";
import { tell } from "./frame/output.ts";
import { serveHub } from "./serve/serve_hub.ts";

async function serveDemo(address: Address): Promise<void> {
  const hub = await (await import("../ui/demo/demo_hub.ts")).demoHub();
  // Its token is its own, so that no real agent's save lands in a store that is thrown away.
  await serveHub(hub, address, async (newLink) => {
    await tell("This is a demo with made-up data. Nothing is kept, and no forge is contacted.");
    await tell(`Open the dashboard: ${await newLink()}\nOr sign in with its token: ${ownerToken(hub)}`);
  });
}

/** `adhd-hub serve` */
export const command: Command = {
  about: "Serves MCP at /mcp, REST at /api/ and the dashboard at /ui/.",
  options: {
    host: { value: "HOST", about: "The address to listen on (default: ADHD_HUB_HOST, or 127.0.0.1)" },
    port: { value: "PORT", about: "The port (default: ADHD_HUB_PORT, or 8787)" },
    demo: { about: "Show made-up work from a throwaway store, and leave your own data alone" },
  },
  async run({ text, on }) {
    const env = Deno.env.toObject();
    const address = serverAddress(env, text("host"), text("port"));
    if (on("demo")) return await serveDemo(address);
    // A server stays in one folder, so here alone a relative path cannot split the data.
    const chosen = env.ADHD_HUB_DATA_DIR && resolvePath(Deno.cwd(), expandHome(env.ADHD_HUB_DATA_DIR, env));
    const hub = await openHub({ ...env, ADHD_HUB_DATA_DIR: chosen });
    await serveHub(hub, address, async (newLink) => {
      if (!env.ADHD_HUB_AUTH_TOKEN) await tell(`The owner's token is in ${hub.dataDir}/secrets/owner-token`);
      // Whoever can read a log could use a link in it.
      if (Deno.stderr.isTerminal()) await tell(`Open the dashboard (once, within ten minutes): ${await newLink()}`);
    });
  },
};
