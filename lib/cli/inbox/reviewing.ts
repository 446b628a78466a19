import type { HeldView } from "../../forge/overview.ts";
import type { Command } from "../frame/command.ts";
import { strong } from "../frame/output.ts";
import { lines, paragraphs } from "../shared/layout.ts";
import { reachInbox } from "./reach_inbox.ts";
import { mayShowHeld, quoted, SHOW_HELD, WITHHELD, withoutText } from "./untrusted.ts";
import { describeVerdict } from "./wording.ts";

function describeHeld({ id, thread_id, url, author, message, title, body, labels }: HeldView, shown: boolean): string {
  return lines(
    strong(thread_id ? `An edit for thread ${thread_id}: ${url}` : `A new issue: ${url}`),
    `Opened by ${author}. ${message}`,
    shown && quoted(paragraphs(title, labels.length && `Labels: ${labels.join(", ")}`, body)),
    shown ? `adhd-hub inbox accept ${id}, or adhd-hub inbox reject ${id}` : WITHHELD,
  );
}

/** `adhd-hub inbox review` */
export const review: Command = {
  about: "Show held issues and Source conflicts\nHeld text may be a stranger's, so it is printed only to a terminal.",
  options: SHOW_HELD,
  async run(invocation) {
    using hub = await reachInbox();
    const { held, held_total, conflicts } = await hub.invoke("inbox_status", {});
    const shown = mayShowHeld(invocation);
    const text = paragraphs(
      ...held.map((issue) => describeHeld(issue, shown)),
      held_total > held.length && `${held_total - held.length} more are held.`,
      ...conflicts.map(({ thread_id, title, url }) =>
        lines(strong(`Source conflict: ${title}`), url, `adhd-hub inbox refresh ${thread_id}`)
      ),
    );
    const json = { held: shown ? held : held.map(withoutText), held_total, conflicts };
    return { text: text || "Nothing waits for review.", json };
  },
};

/** `adhd-hub inbox accept` */
export const accept: Command = {
  usage: "ID",
  about: "Let a held issue or edit reach its thread",
  async run({ args: [id = ""] }) {
    using hub = await reachInbox();
    const json = await hub.invoke("accept_held_issue", { id });
    return { text: describeVerdict(json), json };
  },
};

/** `adhd-hub inbox reject` */
export const reject: Command = {
  usage: "ID",
  about: "Discard a held issue or edit; the forge is left alone",
  async run({ args: [id = ""] }) {
    using hub = await reachInbox();
    return { text: "Rejected. A later edit will be held again.", json: await hub.invoke("reject_held_issue", { id }) };
  },
};
