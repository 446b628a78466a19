import type { CommandGroup } from "./frame/command.ts";
import { importNow, status } from "./inbox/importing.ts";
import { comments, refresh, resolve } from "./inbox/refreshing.ts";
import { add, list, remove, test } from "./inbox/repositories.ts";
import { accept, reject, review } from "./inbox/reviewing.ts";
import { allow, set, webhook } from "./inbox/settings.ts";

/** `adhd-hub inbox` */
export const command: CommandGroup = {
  subcommands: {
    add,
    list,
    test,
    remove,
    allow,
    set,
    webhook,
    import: importNow,
    status,
    review,
    accept,
    reject,
    refresh,
    resolve,
    comments,
  },
};
