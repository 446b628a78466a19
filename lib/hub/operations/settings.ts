import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { checkSafeForSecrets } from "../../base/transport_safety.ts";
import type { Hub } from "../context.ts";
import * as fields from "../fields.ts";
import { type LastNudge, NUDGE_SERVICES, type NudgeTarget, nudgeTarget, sendNudge } from "../nudges.ts";
import type { Operation } from "../operation.ts";
import { checkedTimeZone, readSetting, staleDays, timeZone, writeSetting } from "../settings.ts";

/** The Hub's settings, without their secrets. */
export interface Settings {
  time_zone: string;
  stale_days: number;
  nudges: (Pick<NudgeTarget, "service" | "hour"> & { host: string; has_token: boolean; last?: LastNudge }) | null;
}

function settingsOf(hub: Hub): Settings {
  const target = nudgeTarget(hub);
  const last = readSetting<LastNudge>(hub.store, "last_nudge");
  return {
    time_zone: timeZone(hub),
    stale_days: staleDays(hub),
    nudges: target
      ? {
        service: target.service,
        hour: target.hour,
        host: new URL(target.url).host,
        has_token: Boolean(target.token),
        last,
      }
      : null,
  };
}

/** `get_settings` */
export const getSettings: Operation<typeof fields.nothing, Settings> = {
  description: "The time zone, the days until a thread is stale, and where nudges go.",
  input: fields.nothing,
  access: "owner",
  effect: "read",
  route: "GET /api/settings",
  run: settingsOf,
};

const zoneInput = z.object({ time_zone: fields.name.describe('An IANA name; "" goes back to the default') });

/** `set_time_zone` */
export const setTimeZone: Operation<typeof zoneInput, Settings> = {
  description: "Set the time zone of reminders, nudges and weeks.",
  input: zoneInput,
  access: "owner",
  effect: "write",
  run(call, { time_zone }) {
    writeSetting(call.store, "time_zone", time_zone ? checkedTimeZone(time_zone, "time_zone") : undefined);
    return settingsOf(call);
  },
};

const nudgeInput = z.object({
  service: z.enum([...NUDGE_SERVICES, "off"]),
  url: z.url({ protocol: /^https?$/, error: "must be an http or https address" }).max(2_000).optional(),
  token: fields.text(1_000).regex(/^[!-~]*$/, "must be printable ASCII without spaces").optional(),
  hour: z.int().min(0).max(23).optional(),
});

/** `set_nudges` */
export const setNudges: Operation<typeof nudgeInput, Settings> = {
  description: "Turn nudges on or off. Without a new address, the stored address and token are kept.",
  input: nudgeInput,
  access: "owner",
  effect: "task",
  async run(call, { service, ...input }) {
    const old = nudgeTarget(call);
    const url = input.url ?? old?.url;
    // A stored token never follows to another address.
    const token = (input.token ?? (url === old?.url ? old?.token : undefined)) || undefined;
    if (service !== "off") {
      if (!url) throw new Failure("invalid", "Cannot turn nudges on: url is required.");
      if (token) await checkSafeForSecrets(new URL(url));
    }
    const target = { service, url, token, hour: input.hour ?? old?.hour ?? 10 };
    call.secrets.set("nudge", service === "off" ? undefined : JSON.stringify(target));
    return settingsOf(call);
  },
};

/** `test_nudge` */
export const testNudge: Operation<typeof fields.nothing, { sent: true }> = {
  description: "Send a test message to where nudges go.",
  input: fields.nothing,
  access: "owner",
  effect: "task",
  async run(call) {
    const target = nudgeTarget(call);
    if (!target) throw new Failure("invalid", "Cannot send a test: nudges are off. Turn them on first.");
    await sendNudge(target, "This is a test from adhd-hub. Nudges will arrive here.");
    return { sent: true };
  },
};
