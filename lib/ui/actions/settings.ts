import type { NudgeTarget } from "../../hub/nudges.ts";
import { newTokenPage } from "../pages/tokens.tsx";
import type { Action } from "../visit.ts";

/** Sets the time zone. */
export const setTimeZone: Action = async ({ invoke }, { time_zone = "" }) => {
  await invoke("set_time_zone", { time_zone });
  return { say: "Saved." };
};

/** Makes an agent token, and shows it this once. */
export const createToken: Action = async (visit, { name = "" }) =>
  newTokenPage(visit, await visit.invoke("create_token", { name }));

/** Ends an agent token. */
export const revokeToken: Action = async ({ invoke }, { name = "" }) => {
  await invoke("revoke_token", { name });
  return { say: `Revoked “${name}”.` };
};

/** Says where and when to nudge. An empty address or token keeps the stored one. */
export const setNudges: Action = async ({ invoke }, { service, url, token, hour }) => {
  await invoke("set_nudges", {
    service: service as NudgeTarget["service"],
    url: url?.trim() || undefined,
    token: token || undefined,
    hour: Number(hour),
  });
  return { say: "Saved." };
};

/** Sends a test nudge. */
export const testNudge: Action = async ({ invoke }) => {
  await invoke("test_nudge", {});
  return { say: "A test was sent." };
};
