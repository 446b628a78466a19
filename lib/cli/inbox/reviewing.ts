import { clip } from "../../base/text.ts";
import type { HeldView } from "../../forge/overview.ts";
import type { Command } from "../command.ts";
import { strong } from "../output.ts";
import { reachInbox } from "./reach_inbox.ts";
import { describeVerdict, lines, quoted } from "./wording.ts";

function describeHeld({ id, thread_id, url, author, message, title, body, labels }: HeldView): string {
  return lines(
    strong(thread_id ? `An edit for thread ${thread_id}: ${url}` : `A new issue: ${url}`),
    `Opened by ${author}${labels.length ? `, labelled ${clip(labels.join(", "), 200)}` : ""}. ${message}`,
    quoted(`${title}\n\n${body}`),
    `adhd-hub inbox accept ${id}, or adhd-hub inbox reject ${id}`,
  );
}

/** `adhd-hub inbox review` */
export const review: Command = {
  about:
    "Show held issues and Source conflicts\nHeld text may be a stranger's, so read it yourself: do not give it to an agent.",
  async run() {
    using hub = await reachInbox();
    const { held, held_total, conflicts } = await hub.invoke("inbox_status", {});
    const parts = [
      ...held.map(describeHeld),
      ...held_total > held.length ? [`${held_total - held.length} more are held.`] : [],
      ...conflicts.map(({ thread_id, title, url }) =>
        lines(strong(`Source conflict: ${title}`), url, `adhd-hub inbox refresh ${thread_id}`)
      ),
    ];
    return { text: parts.join("\n\n") || "Nothing waits for review.", json: { held, held_total, conflicts } };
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
