import { counted } from "../base/text.ts";
import type { NudgeTarget } from "../hub/nudges.ts";
import type { Settings } from "../hub/operations/settings.ts";
import type { Command, CommandGroup, Outcome } from "./frame/command.ts";
import { tell } from "./frame/output.ts";
import { loadHubOperations, reachHub, reachThreads } from "./shared/hub.ts";
import { labelled } from "./shared/layout.ts";
import { readSecret } from "./shared/secret_input.ts";

function shown(json: Settings): Outcome {
  const { time_zone, stale_days, nudges } = json;
  const nudging = nudges
    ? `${nudges.service} at ${nudges.host}, from ${nudges.hour}:00, while \`adhd-hub serve\` runs`
    : "off";
  return {
    json,
    text: labelled({
      "Time zone": time_zone,
      "Stale after": counted(stale_days, "day"),
      Nudges: nudging,
      "Last nudge": nudges?.last?.error ?? nudges?.last?.day ?? "",
    }),
  };
}

const show: Command = {
  about: "Show the Hub's settings",
  async run() {
    using hub = await reachThreads();
    return shown(await hub.invoke("get_settings", {}));
  },
};

const timeZone: Command = {
  usage: "ZONE",
  about: "Set the time zone of reminders and nudges, such as Europe/Oslo",
  async run({ args: [time_zone = ""] }) {
    using hub = await reachThreads();
    return shown(await hub.invoke("set_time_zone", { time_zone }));
  },
};

const nudge: Command = {
  usage: "SERVICE [URL]",
  about: "Send at most one message a day about stale work, to ntfy, openclaw or a webhook; or turn that off",
  options: {
    hour: { value: "HOUR", about: "The earliest hour of your day (default 10)" },
    token: { about: "Read a bearer token for the service from stdin" },
    test: { about: "Send a test message now" },
  },
  async run({ args: [service, url], on, integer }) {
    const input = { service: service as NudgeTarget["service"], url, hour: integer("hour") };
    const token = on("token") ? await readSecret("Paste the service's token:") : undefined;
    using hub = await reachHub(loadHubOperations);
    const settings = await hub.invoke("set_nudges", { ...input, token });
    if (on("test")) {
      await tell("The settings are saved. Sending a test.");
      await hub.invoke("test_nudge", {});
    }
    return shown(settings);
  },
};

/** `adhd-hub settings` */
export const command: CommandGroup = { subcommands: { show, "time-zone": timeZone, nudge } };
