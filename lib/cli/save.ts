import type { Command } from "./command.ts";

/** `adhd-hub save` */
export const command: Command = {
  run() {
    throw new Error("This command is not built yet.");
  },
};
