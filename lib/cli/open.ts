import { Failure } from "../base/failure.ts";
import type { Env } from "../base/folders.ts";
import { type Address, serverAddress } from "../server/address.ts";
import { signInLink } from "../ui/paths.ts";
import type { Command } from "./frame/command.ts";
import { print, tell } from "./frame/output.ts";
import { openBrowser } from "./open/browser.ts";
import { announcedUrl } from "./serve/announcement.ts";
import { reachThreads } from "./shared/hub.ts";

/** A link to the Hub's server, or undefined when the Hub is this machine's database and nothing serves it. */
async function linkToRunningServer(): Promise<string | undefined> {
  using hub = await reachThreads();
  const url = hub.localHub ? announcedUrl(hub.dataDir) : hub.url;
  if (hub.localHub && !url) return undefined;
  try {
    return signInLink(url!, (await hub.invoke("create_sign_in_code", {})).code);
  } catch (error) {
    if (!(error instanceof Failure && error.code === "forbidden")) throw error;
    await tell("This machine has an agent token, so the page will ask for the owner's.");
    return signInLink(url!);
  }
}

/** The usual address, or any free port there if another program has the usual one. */
function freeAddress(env: Env): Address {
  const address = serverAddress(env);
  try {
    Deno.listen(address).close();
    return address;
  } catch (error) {
    return error instanceof Deno.errors.AddrInUse ? { hostname: address.hostname, port: 0 } : address;
  }
}

/** `adhd-hub open` */
export const command: Command = {
  about: "Prints a link that signs one browser in, and opens it.\nWith no server running, it serves until you stop it.",
  options: { "no-browser": { about: "Only print the link, say for a phone" } },
  async run({ on }) {
    const env = Deno.env.toObject();
    async function show(url: string): Promise<void> {
      await print(on("json") ? JSON.stringify({ url }) : url);
      if (!on("no-browser")) openBrowser(url, env);
    }
    const link = await linkToRunningServer();
    if (link) return await show(link);
    const [{ openHub }, { serveHub }] = await Promise.all([
      import("../hub/open_hub.ts"),
      import("./serve/serve_hub.ts"),
    ]);
    const address = freeAddress(env);
    await serveHub(await openHub(env), address, async (newLink) => {
      await show(await newLink());
      await tell("No server was running, so this command serves the dashboard. Press Ctrl-C when you are done.");
    });
  },
};
