import { Failure, messageOf } from "../base/failure.ts";
import { clip } from "../base/text.ts";
import { age } from "../base/time.ts";
import { fetchWithSecret } from "../base/transport_safety.ts";
import type { Hub } from "./context.ts";
import { localNow, readSetting, writeSetting } from "./settings.ts";
import { listThreads, staleFilter } from "./thread_lists.ts";

/** Where a nudge can go. */
export const NUDGE_SERVICES = ["ntfy", "openclaw", "webhook"] as const;

/** Where and when to nudge. It is kept with the secrets, since an ntfy topic's address is its password. */
export interface NudgeTarget {
  service: typeof NUDGE_SERVICES[number];
  url: string;
  token?: string;
  /** The hour of the owner's day from which a nudge may go out. */
  hour: number;
}

/** The last attempt to nudge. */
export interface LastNudge {
  day: string;
  error?: string;
}

/** Nudges are off until this is set. */
export function nudgeTarget({ secrets }: Hub): NudgeTarget | undefined {
  const json = secrets.get("nudge");
  return json ? JSON.parse(json) : undefined;
}

type Send = typeof fetchWithSecret;

const BODIES: Record<NudgeTarget["service"], (text: string) => { type: string; body: string }> = {
  ntfy: (text) => ({ type: "text/plain; charset=utf-8", body: text }),
  // OpenClaw's POST /hooks/wake.
  openclaw: (text) => ({ type: "application/json", body: JSON.stringify({ text, mode: "now" }) }),
  webhook: (text) => ({ type: "application/json", body: JSON.stringify({ source: "adhd-hub", text }) }),
};

/** Sends one message. A failure never repeats the address, which may be a secret. */
export async function sendNudge(
  { service, url, token }: NudgeTarget,
  text: string,
  send: Send = token ? fetchWithSecret : fetch,
): Promise<void> {
  const { type, body } = BODIES[service](text);
  const headers = { "content-type": type, ...token && { authorization: `Bearer ${token}` } };
  const failure = (why: string) =>
    new Failure("invalid", `Cannot send the nudge to ${new URL(url).host}: ${why}. Check its address and token.`);
  const init: RequestInit = { method: "POST", headers, body, redirect: "manual", signal: AbortSignal.timeout(10_000) };
  const response = await send(new URL(url), init).catch((error) => {
    throw failure(error?.name === "TimeoutError" ? "it did not answer" : "it cannot be reached");
  });
  await response.body?.cancel();
  if (!response.ok) throw failure(`it answered ${response.status}`);
}

/** Sends today's nudge if nudges are on, its hour has come, none went out today, and something is stale. */
export async function nudgeIfDue(hub: Hub, send?: Send): Promise<void> {
  const target = nudgeTarget(hub);
  if (!target) return;
  const now = localNow(hub);
  const day = now.toPlainDate().toString();
  // The day is claimed before sending, since a nudge too few is better than one too many.
  const thread = hub.store.transaction(() => {
    // Never at night, even if that is when a thread turns stale.
    const inHours = now.hour >= target.hour && now.hour < Math.max(21, target.hour + 1);
    if (!inHours || readSetting<LastNudge>(hub.store, "last_nudge")?.day === day) return undefined;
    const [stale] = listThreads(hub, staleFilter(hub), 1);
    if (stale) writeSetting(hub.store, "last_nudge", { day });
    return stale;
  });
  if (!thread) return;
  const text = `"${clip(thread.title, 80)}" is waiting where you left it ${
    age(thread.updated_at, hub.now())
  }. Pick it up, snooze it or let it go: adhd-hub now`;
  await sendNudge(target, text, send).catch((error) =>
    writeSetting(hub.store, "last_nudge", { day, error: messageOf(error) })
  );
}
