// The command lines that agents run as hooks. None holds a path of this machine, since most are committed.
import WRAPPER from "../../hooks/adhd-hub-guard.sh" with { type: "text" };
import type { Dialect } from "../../hooks/dialect.ts";

/** The command for each event of one agent. */
export type HookCommand = (event: string) => string;

/** Where an agent's wrapper script goes, from the top of the project. */
export function wrapperPath({ name }: Dialect): string {
  return `.${name}/hooks/adhd-hub-guard.sh`;
}

/** The text of an agent's wrapper script. */
export function wrapperText({ name }: Dialect): string {
  return WRAPPER.replace("@ADAPTER@", name);
}

/**
 * Runs the wrapper. It is not handed to `sh`, which exits with 2 for a missing or damaged script: to an agent, that
 * denies the call.
 */
export function throughWrapper(dialect: Dialect, projectPrefix: string): HookCommand {
  return (event) => `${projectPrefix}${wrapperPath(dialect)} ${event}`;
}

/** Runs the program itself. `place` is the arguments that say where. */
export function direct({ name, sessionStartEvent }: Dialect, place: string): HookCommand {
  return (event) => `adhd-hub ${event === sessionStartEvent ? "brief" : "guard hook"} --adapter ${name} ${place}`;
}

function passWord(dialect: Dialect, event: string): string {
  return JSON.stringify(event === dialect.sessionStartEvent ? "{}" : dialect.answer(event, {}));
}

/** Does the wrapper's job in one line, which any login shell can start. */
export function failingOpen(dialect: Dialect, place: string): HookCommand {
  return (event) => {
    const drain = event === dialect.sessionStartEvent ? "cat >/dev/null; " : "";
    return `sh -c 'exec 2>/dev/null; hook_answer=$(${drain}exec ${direct(dialect, place)(event)}) || ` +
      `{ cat >/dev/null; hook_answer=${passWord(dialect, event)}; }; printf %s "$hook_answer"'`;
  };
}

/**
 * For Claude Code launched in a subfolder, where it reads the repository's local settings but not its shared ones.
 * At the top of the work tree the shared hook runs, so this one passes.
 */
export function fromSubfolder(dialect: Dialect): HookCommand {
  return (event) =>
    'top=$CLAUDE_PROJECT_DIR; until [ -e "$top/.git" ] || [ "$top" = "${top%/*}" ]; do top=${top%/*}; done; ' +
    `hook=$top/${wrapperPath(dialect)}; ` +
    `[ "$top" != "$CLAUDE_PROJECT_DIR" ] && [ -x "$hook" ] && exec "$hook" ${event}; ` +
    `cat >/dev/null; printf %s ${passWord(dialect, event)}`;
}
