import { uninstall } from "../../project/uninstall.ts";
import type { Command } from "../frame/command.ts";
import { removalOutcome } from "../setup/report.ts";

/** `adhd-hub guard uninstall` */
export const command: Command = {
  usage: "[DIR]",
  about: "Remove the guard's hooks from a project\n" +
    "Your own hooks stay, and so do the Hub's tools and instructions: `adhd-hub setup --uninstall` removes those.",
  options: { "dry-run": { about: "Show what would change, and write nothing" } },
  run({ args: [dir = "."], on }) {
    const dryRun = on("dry-run");
    return removalOutcome("the guard", uninstall(dir, { guardOnly: true, dryRun }, Deno.env.toObject()), dryRun);
  },
};
