import { Failure } from "../base/failure.ts";
import { counted } from "../base/text.ts";
import { age } from "../base/time.ts";
import type { Command, CommandGroup } from "./frame/command.ts";
import { strong } from "./frame/output.ts";
import { loadHubOperations, reachHub, reachThreads } from "./shared/hub.ts";
import { columns, labelled, paragraphs } from "./shared/layout.ts";
import { savedOutcome } from "./shared/saved_outcome.ts";
import { shortId, threadFields } from "./shared/thread_text.ts";

const review: Command = {
  about: "Ask whether the longest-stale thread is still relevant",
  async run() {
    using hub = await reachThreads();
    const json = await hub.invoke("get_stale_thread", {});
    const { thread } = json;
    if (!thread) return { text: "Nothing is stale.", json };
    const id = shortId(thread.id);
    const answers = [
      [`adhd-hub tidy keep ${id}`, "yes"],
      [`adhd-hub tidy snooze ${id}`, "not this week"],
      [`adhd-hub done ${id}`, "it is finished"],
      [`adhd-hub done ${id} --dismiss`, "let it go"],
    ] as const;
    const quiet = age(thread.updated_at, new Date());
    const question = `Still relevant? ${strong(thread.title)} (${thread.project_slug}, ${quiet})`;
    return { text: paragraphs(question, labelled(threadFields(thread)), columns(answers)), json };
  },
};

const keep: Command = {
  usage: "THREAD",
  about: "Say that a thread is still relevant, or wake a snoozed one",
  async run({ args: [thread_id = ""] }) {
    using hub = await reachThreads();
    return savedOutcome("Kept", await hub.invoke("keep_thread", { thread_id }));
  },
};

const snooze: Command = {
  usage: "THREAD [UNTIL]",
  about: "Hide a thread from `now` for a week, or until a time such as 3d or 2027-03-01",
  async run({ args: [thread_id = "", until] }) {
    using hub = await reachThreads();
    const result = await hub.invoke("snooze_thread", { thread_id, until });
    return savedOutcome(`Back ${age(result.snoozed_until, new Date())}:`, result);
  },
};

const shelve: Command = {
  usage: "DAYS",
  about: "Dismiss every thread that has been quiet for that many days",
  options: { project: { value: "SLUG", about: "Only in this project" } },
  async run({ args: [days = ""], text }) {
    if (!/^\d+d?$/.test(days)) throw new Failure("usage", `DAYS takes a whole number, not "${days}".`);
    using hub = await reachHub(loadHubOperations);
    const json = await hub.invoke("shelve_threads", { older_than_days: parseInt(days), project_slug: text("project") });
    const shelved = `Shelved ${
      counted(json.shelved, "thread")
    }. Search still finds them, and \`adhd-hub tidy unshelve\` brings them back.`;
    return { text: json.shelved ? shelved : "No thread is that old.", json };
  },
};

const unshelve: Command = {
  about: "Undo the latest shelving",
  async run() {
    using hub = await reachHub(loadHubOperations);
    const json = await hub.invoke("unshelve_threads", {});
    return { text: json.restored ? `Brought back ${counted(json.restored, "thread")}.` : "Nothing is shelved.", json };
  },
};

const clear: Command = {
  usage: "ID",
  about: "Stop showing files that were changed without a checkpoint",
  async run({ args: [id = ""] }) {
    using hub = await reachThreads();
    return { text: "Cleared.", json: await hub.invoke("dismiss_dropped_work", { id }) };
  },
};

/** `adhd-hub tidy` */
export const command: CommandGroup = { subcommands: { review, keep, snooze, shelve, unshelve, clear } };
