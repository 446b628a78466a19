import { Failure } from "../base/failure.ts";
import type { Env } from "../base/folders.ts";
import type { Secrets } from "../base/secrets.ts";

/** A Hub on the network, and the token for it. */
export interface Connection {
  /** Without a trailing slash. */
  url: string;
  token?: string;
}

/** A Hub's base address from what a person pasted, which may lack its scheme or end in /mcp or /ui/. */
export function hubAddress(text: string, source: string): string {
  const typed = text.trim();
  const url = URL.parse(typed.includes("://") ? typed : `${/:\d+/.test(typed) ? "http" : "https"}://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Failure(
      "invalid",
      `Cannot use ${source}: give an address such as https://hub.example.ts.net, without a password in it.`,
    );
  }
  return url.origin + url.pathname.replace(/\/(?:(?:mcp|api|ui)(?:\/.*)?)?$/, "");
}

/** What `connect` saved. */
function savedConnection(secrets: Secrets): Connection | undefined {
  const json = secrets.get("connection");
  try {
    return json ? JSON.parse(json) : undefined;
  } catch (cause) {
    throw new Failure("invalid", "Cannot read the saved connection: it is damaged. Run `adhd-hub connect URL` again.", {
      cause,
    });
  }
}

/** Saves the Hub to use from now on. Undefined goes back to the local database. */
export function saveConnection(secrets: Secrets, connection: Connection | undefined): void {
  secrets.set("connection", connection && JSON.stringify(connection));
}

/** The Hub to use, or undefined for the local database. The environment wins over what was saved. */
export function configuredConnection(env: Env, secrets: Secrets): Connection | undefined {
  const saved = savedConnection(secrets);
  const url = env.ADHD_HUB_URL?.trim() ? hubAddress(env.ADHD_HUB_URL, "ADHD_HUB_URL") : saved?.url;
  // The saved token goes only to the Hub that it was saved for.
  return url
    ? { url, token: env.ADHD_HUB_AUTH_TOKEN?.trim() || (url === saved?.url ? saved.token : undefined) }
    : undefined;
}
