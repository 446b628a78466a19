import type { Command } from "./command.ts";

/** `adhd-hub show` */
export const command: Command = {
  run() {
    throw new Error("This command is not built yet.");
  },
};
