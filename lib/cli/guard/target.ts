import { Failure } from "../../base/failure.ts";
import { findRepository, type Repository } from "../../base/git.ts";
import type { Session } from "../../guard/session.ts";
import type { Option } from "../frame/command.ts";

/** The option by which a command picks a session. */
export const SESSION_OPTION: Record<string, Option> = {
  session: { value: "ID", about: "The session, or the start of its id (default: the latest)" },
};

/** The repository at or above `dir`. */
export function repositoryAt(dir = "."): Repository {
  const repository = findRepository(dir);
  if (repository) return repository;
  throw new Failure("not_found", `Cannot find a git repository at or above "${dir}". The guard works only inside one.`);
}

/** The session that `--session` names, or else the latest, if there is one. */
export function pickSession(sessions: readonly Session[], wanted: string | undefined): Session | undefined {
  if (wanted === undefined) return sessions.at(-1);
  const fitting = sessions.filter(({ id }) => id.startsWith(wanted));
  const session = fitting.length === 1 ? fitting[0] : fitting.find(({ id }) => id === wanted);
  if (session) return session;
  const cause = fitting.length ? "several start that way" : "there is none";
  throw new Failure(
    "not_found",
    `Cannot pick session "${wanted}": ${cause}. \`adhd-hub guard status --json\` lists them.`,
  );
}
