import { age } from "../base/time.ts";
import type { Command, CommandGroup } from "./frame/command.ts";
import { tell } from "./frame/output.ts";
import { reachThreads } from "./shared/hub.ts";
import { columns } from "./shared/layout.ts";

const create: Command = {
  usage: "NAME",
  about: "Make a token that can do thread work only, for one machine or agent",
  async run({ args: [name = ""] }) {
    using hub = await reachThreads();
    const json = await hub.invoke("create_token", { name });
    await tell("This token is shown only now. On the other machine, run `adhd-hub connect URL` and paste it.");
    return { text: json.token, json };
  },
};

const list: Command = {
  about: "List the agent tokens by name",
  async run() {
    using hub = await reachThreads();
    const json = await hub.invoke("list_tokens", {});
    return {
      text: columns(json.items.map(({ name, created_at }) => [name, `made ${age(created_at, new Date())}`])) ||
        "No agent tokens.",
      json,
    };
  },
};

const revoke: Command = {
  usage: "NAME",
  about: "End a token at once",
  async run({ args: [name = ""] }) {
    using hub = await reachThreads();
    return { text: `Revoked ${name}.`, json: await hub.invoke("revoke_token", { name }) };
  },
};

/** `adhd-hub token` */
export const command: CommandGroup = { subcommands: { create, list, revoke } };
