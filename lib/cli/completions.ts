import type { Command } from "./command.ts";

/** `adhd-hub completions` */
export const command: Command = {
  run() {
    throw new Error("This command is not built yet.");
  },
};
