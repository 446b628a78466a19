import { Failure } from "../../base/failure.ts";
import { randomId } from "../../base/ids.ts";
import type { SettingsView } from "../../forge/overview.ts";
import type { Command } from "../frame/command.ts";
import { columns } from "../shared/layout.ts";
import { reachInbox } from "./reach_inbox.ts";

const SWITCHES = [
  { option: "board", setting: "board_enabled", about: "Board and issues" },
  { option: "import", setting: "inbox_enabled", about: "Import agent issues" },
  { option: "close-imported", setting: "close_imported", about: "Close imported issues" },
  { option: "status-mirror", setting: "status_mirror", about: "Mirror status in a comment" },
] as const;

function describe(settings: SettingsView): string {
  const row = (name: keyof SettingsView["locked"], about: string, value: string) =>
    [about, settings.locked[name] ? `${value} (set by ${settings.locked[name]})` : value] as const;
  return columns([
    ...SWITCHES.map(({ setting, about }) => row(setting, about, settings[setting] ? "on" : "off")),
    row("inbox_authors", "Inbox authors", settings.inbox_authors.join(", ") || "none, so nothing is imported"),
    ["Webhook", settings.has_webhook_secret ? "on" : "off"],
  ]);
}

function isOn(option: string, value: string | undefined): boolean | undefined {
  if (value === undefined) return undefined;
  if (value !== "on" && value !== "off") throw new Failure("usage", `--${option} takes on or off, not "${value}".`);
  return value === "on";
}

/** `adhd-hub inbox set` */
export const set: Command = {
  about: "Change the settings, or with no option show them",
  options: {
    ...Object.fromEntries(SWITCHES.map(({ option, about }) => [option, { about, value: "on|off" }])),
    authors: { about: "Replace the Inbox authors", value: "LOGIN,LOGIN" },
  },
  async run({ text }) {
    const switches = Object.fromEntries(SWITCHES.map(({ option, setting }) => [setting, isOn(option, text(option))]));
    using hub = await reachInbox();
    const json = await hub.invoke("set_inbox_settings", { ...switches, inbox_authors: text("authors") });
    return { text: describe(json), json };
  },
};

/** `adhd-hub inbox allow` */
export const allow: Command = {
  usage: "LOGIN...",
  about: "Add to the Inbox authors\nWrite LOGIN@HOST to allow a login on one forge only.",
  async run({ args }) {
    using hub = await reachInbox();
    const json = await hub.invoke("allow_inbox_author", { login: args });
    return { text: `Inbox authors: ${json.inbox_authors.join(", ")}`, json };
  },
};

/** `adhd-hub inbox webhook` */
export const webhook: Command = {
  about: "Make a new secret for the forge's webhook, and show it once",
  options: { off: { about: "Remove the secret, so that no webhook is accepted" } },
  async run({ on }) {
    const secret = on("off") ? "" : randomId(40);
    using hub = await reachInbox();
    await hub.invoke("set_inbox_settings", { webhook_secret: secret });
    if (!secret) return { text: "Webhooks are off.", json: { secret: null } };
    const form = columns([
      ["URL", "your Hub's address, then /api/forge/webhook"],
      ["Content type", "application/json"],
      ["Events", "Issues"],
      ["Secret", secret],
    ]);
    return { text: `Add this webhook to each repository:\n${form}`, json: { secret } };
  },
};
