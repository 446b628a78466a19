import { Failure } from "../../base/failure.ts";
import type { Env } from "../../base/folders.ts";
import type { Hub } from "../../hub/context.ts";
import { readSetting, writeSetting } from "../../hub/settings.ts";

/** The settings under "Issue sync". */
export interface InboxSettings {
  /** "Board and issues": whether the Hub talks to forges by itself at all. */
  board_enabled: boolean;
  /** "Import agent issues" */
  inbox_enabled: boolean;
  /** "Inbox authors": each a login, or `login@host` to allow it on one forge only. */
  inbox_authors: string[];
  close_imported: boolean;
  status_mirror: boolean;
}

const DEFAULTS: InboxSettings = {
  board_enabled: false,
  inbox_enabled: false,
  inbox_authors: [],
  close_imported: false,
  status_mirror: false,
};

const VARIABLES: Record<keyof InboxSettings, string> = {
  board_enabled: "ADHD_HUB_FORGE_BOARD_ENABLED",
  inbox_enabled: "ADHD_HUB_FORGE_BOARD_INBOX_ENABLED",
  inbox_authors: "ADHD_HUB_FORGE_BOARD_INBOX_AUTHORS",
  close_imported: "ADHD_HUB_FORGE_BOARD_INBOX_CLOSE_IMPORTED",
  status_mirror: "ADHD_HUB_FORGE_STATUS_MIRROR",
};

/** Logins from text that lists them with commas, spaces or line breaks. */
export function parseAuthors(text: string): string[] {
  const logins = text.toLowerCase().split(/[\s,;"']+/).map((login) => login.replace(/^@/, "")).filter(Boolean);
  const bad = logins.find((login) => !/^[\w.-]+(?:\[bot\])?(?:@[\w.-]+(?::\d+)?)?$/.test(login));
  if (bad) {
    throw new Failure("invalid", `Cannot allow the author "${bad}": give a login, such as alice or claude[bot].`);
  }
  return [...new Set(logins)];
}

function parseSwitch(variable: string, text: string): boolean {
  if (/^(?:true|1|yes|on)$/i.test(text)) return true;
  if (/^(?:false|0|no|off)$/i.test(text)) return false;
  throw new Failure("invalid", `Cannot use ${variable} "${text}": set it to true or false.`);
}

/** The variable behind each setting that the environment fixes. */
export function lockedSettings(env: Env): Partial<Record<keyof InboxSettings, string>> {
  return Object.fromEntries(Object.entries(VARIABLES).filter(([, variable]) => env[variable]?.trim()));
}

/** The settings that someone chose, in the environment or else on the Hub. */
export function chosenSettings({ store, env }: Hub): Partial<InboxSettings> {
  const fixed = Object.entries(lockedSettings(env)).map(([name, variable]) => {
    const text = env[variable]!.trim();
    return [name, name === "inbox_authors" ? parseAuthors(text) : parseSwitch(variable, text)];
  });
  return { ...readSetting<InboxSettings>(store, "inbox"), ...Object.fromEntries(fixed) };
}

/** The settings in force. */
export function inboxSettings(hub: Hub): InboxSettings {
  return { ...DEFAULTS, ...chosenSettings(hub) };
}

/** Stores the given settings. Changing one that the environment fixes is refused, since it would have no effect. */
export function saveSettings(hub: Hub, changes: Partial<InboxSettings>): void {
  const current = inboxSettings(hub);
  const stored: Record<string, unknown> = readSetting(hub.store, "inbox") ?? {};
  for (const name of Object.keys(DEFAULTS) as (keyof InboxSettings)[]) {
    const variable = lockedSettings(hub.env)[name];
    if (changes[name] === undefined) continue;
    if (!variable) stored[name] = changes[name];
    else if (String(changes[name]) !== String(current[name])) {
      throw new Failure("invalid", `Cannot change ${name}: ${variable} sets it. Change that, and restart the Hub.`);
    }
  }
  writeSetting(hub.store, "inbox", stored);
}

/** The secret that signs webhooks, if there is one. */
export function webhookSecret({ env, secrets }: Hub): string | undefined {
  return env.ADHD_HUB_FORGE_WEBHOOK_SECRET?.trim() || secrets.get("forge-webhook");
}

/** Stores the secret that signs webhooks. Empty text turns webhooks off. */
export function saveWebhookSecret({ env, secrets }: Hub, secret: string): void {
  if (env.ADHD_HUB_FORGE_WEBHOOK_SECRET?.trim()) {
    throw new Failure("invalid", "Cannot change the webhook's secret: ADHD_HUB_FORGE_WEBHOOK_SECRET sets it.");
  }
  secrets.set("forge-webhook", secret || undefined);
}
