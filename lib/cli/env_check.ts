import { detectEnvironment } from "../base/environment.ts";
import type { Command } from "./frame/command.ts";

/** `adhd-hub env-check` */
export const command: Command = {
  about: "Prints CLOUD_AGENT or LOCAL_WORKSPACE, then the variables that decided it.\n" +
    "It does not tell whether the Hub can be reached: `adhd-hub doctor` does.",
  run() {
    const environment = detectEnvironment(Deno.env.toObject());
    const signals = environment.signals.join(", ") || "none of a cloud sandbox";
    return { text: `${environment.kind}\nSignals: ${signals}`, json: environment };
  },
};
