import { dialectNamed } from "../../hooks/dialects.ts";
import { asFailure } from "../base/failure.ts";
import { findRepository } from "../base/git.ts";
import { outboxEntries } from "../client/outbox.ts";
import { loadSettings, turnsGuardOff } from "../guard/settings.ts";
import { type BriefFacts, briefText } from "./brief/brief_text.ts";
import type { Command } from "./frame/command.ts";
import { reportDroppedWork, unsavedAround } from "./shared/dropped_work.ts";
import { reachHub } from "./shared/hub.ts";
import { askOrRecall } from "./shared/last_answer.ts";
import { gistOf } from "./shared/waiting_text.ts";

const PATIENCE_MS = 1_500;

/** Building every operation's schema would take a fifth of the brief's time. */
async function loadOperations() {
  const [digests, dropped] = await Promise.all([
    import("../hub/operations/digests.ts"),
    import("../hub/operations/dropped_work.ts"),
  ]);
  return { session_digest: digests.sessionDigest, report_dropped_work: dropped.reportDroppedWork };
}

async function gather(folder: string, now: Date): Promise<BriefFacts> {
  let deadline: AbortSignal | undefined;
  using hub = await reachHub(loadOperations, { folder, deadline: () => deadline ??= AbortSignal.timeout(PATIENCE_MS) });
  const answer = await askOrRecall(hub, "digest", () => hub.invoke("session_digest", {}));
  const unsaved = unsavedAround(hub.caller, now);
  // If this fails, the work stays on record for the next brief to report.
  if (!answer.failure) await reportDroppedWork(hub, unsaved, now).catch(() => {});
  const { worktree } = hub.caller;
  const waiting = [...outboxEntries(hub.dataDir)].filter((entry) =>
    !entry.refused && entry.caller.worktree === worktree
  ).map(gistOf);
  return { ...answer, unsaved: unsaved.filter((work) => work.worktree === worktree), waiting, now };
}

function isWanted(folder: string, onlyIfEnrolled: boolean): boolean {
  if (turnsGuardOff(Deno.env.get("ADHD_HUB_GUARD"))) return false;
  if (!onlyIfEnrolled) return true;
  const repository = findRepository(folder);
  return Boolean(repository && loadSettings(repository).enrolled);
}

/** `adhd-hub brief` */
export const command: Command = {
  usage: "[DIR]",
  about: "`setup --continuity-guard` installs it as the session-start hook. It never reads stdin, and always exits 0.",
  options: {
    adapter: { value: "AGENT", about: "Answer as a hook of claude, cursor, codex or gemini (default: plain text)" },
    private: { about: "Say nothing unless the repository was enrolled with `setup --private`" },
  },
  async run({ args: [folder = "."], on, text }) {
    const wrap = dialectNamed(text("adapter"))?.sessionStart ?? ((plain: string) => plain);
    const now = new Date();
    let facts: BriefFacts;
    try {
      if (text("adapter") && !isWanted(folder, on("private"))) return { text: wrap(""), json: {} };
      facts = await gather(folder, now);
    } catch (error) {
      facts = { failure: asFailure(error), unsaved: [], waiting: [], now };
    }
    const { result, failure, seenAt, unsaved, waiting } = facts;
    return {
      text: briefText(facts, wrap),
      json: { digest: result, error: failure?.code, seen_at: seenAt, unsaved, waiting },
    };
  },
};
