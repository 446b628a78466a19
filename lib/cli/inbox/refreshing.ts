import { Failure } from "../../base/failure.ts";
import { age } from "../../base/time.ts";
import { FIELD_NAMES, sameValue } from "../../forge/fields.ts";
import type { RefreshPreview } from "../../forge/inbox/refresh.ts";
import type { FieldComparison } from "../../forge/merge.ts";
import type { Command } from "../frame/command.ts";
import { faint, strong } from "../frame/output.ts";
import { FIELD_OPTIONS, fieldsGiven } from "../shared/field_options.ts";
import { columns, labelled, lines } from "../shared/layout.ts";
import { reachInbox } from "./reach_inbox.ts";
import { mayShowHeld, quoted, SHOW_HELD, WITHHELD } from "./untrusted.ts";
import { describeVerdict } from "./wording.ts";

const STATES = { hub_changed: "changed on the Hub", forge_changed: "changed on the forge", conflict: "in conflict" };

function describeField({ field, state, previous, hub, forge }: FieldComparison): string | false {
  if (state === "same") return false;
  const shown = (value: string | string[]) => value.length ? value : faint("(empty)");
  const values = labelled({ Previous: shown(previous), Hub: shown(hub), Forge: shown(forge) });
  return lines(strong(`${FIELD_NAMES[field]}, ${STATES[state]}`), values);
}

function describePreview({ thread_id, url, open, fields, version, untrusted, forge_error }: RefreshPreview): string {
  const resolve = `adhd-hub inbox resolve ${thread_id} --seen ${version}`;
  const choices = columns([
    ["Use forge version", `${resolve} --forge`],
    ["Keep Hub version", `${resolve} --hub`],
    ["Merge/edit manually", `${resolve} --goal TEXT …`],
  ]);
  return lines(
    open === false ? `${url} (closed)` : url,
    forge_error && `${forge_error} The forge's values below are those of the last import.`,
    untrusted && lines(`${untrusted.message} The whole issue now reads:`, quoted(untrusted.body)),
    ...fields.map(describeField),
    untrusted || fields.some(({ previous, forge }) => !sameValue(previous, forge))
      ? `\n${choices}`
      : "The issue has no new values for this thread.",
  );
}

/** `adhd-hub inbox refresh` */
export const refresh: Command = {
  usage: "THREAD",
  about: "Preview a thread's refresh from its issue, open or closed",
  options: { apply: { about: "Refresh as a poll would, without a preview" }, ...SHOW_HELD },
  async run(invocation) {
    const { args: [thread_id = ""], on } = invocation;
    using hub = await reachInbox();
    if (on("apply")) {
      const json = await hub.invoke("refresh_source", { thread_id });
      return { text: describeVerdict(json), json };
    }
    const json = await hub.invoke("preview_source_refresh", { thread_id });
    if (json.untrusted && !mayShowHeld(invocation)) {
      throw new Failure("forbidden", `Cannot preview ${json.url} here. ${json.untrusted.message} ${WITHHELD}`);
    }
    return { text: describePreview(json), json, failed: Boolean(json.forge_error) };
  },
};

/** `adhd-hub inbox resolve` */
export const resolve: Command = {
  usage: "THREAD",
  about: "Settle a refresh or a Source conflict\nGive --forge, --hub, or the merged value of each field in conflict.",
  options: {
    forge: { about: "Use forge version" },
    hub: { about: "Keep Hub version" },
    ...FIELD_OPTIONS,
    seen: { about: "The version that the preview showed (default: the one last imported)", value: "VERSION" },
  },
  async run(invocation) {
    const { args: [thread_id = ""], on, text } = invocation;
    const values = fieldsGiven(invocation);
    const isManual = Object.values(values).some((value) => value !== undefined);
    const [choice, another] = (["forge", "hub", "manual"] as const).filter((name) =>
      name === "manual" ? isManual : on(name)
    );
    if (!choice || another) throw new Failure("usage", "Give one of --forge, --hub, or merged values such as --goal.");
    using hub = await reachInbox();
    const json = await hub.invoke("resolve_source", { thread_id, choice, values, version: text("seen") });
    return { text: lines(`Settled thread ${json.thread_id}.`, json.message), json };
  },
};

/** `adhd-hub inbox comments` */
export const comments: Command = {
  usage: "THREAD",
  about: "Show the comments on a thread's issue",
  async run({ args: [thread_id = ""] }) {
    using hub = await reachInbox();
    const json = await hub.invoke("get_source_comments", { thread_id });
    const parts = json.comments.map(({ author, created_at, body }) =>
      lines(strong(`${author ?? "A deleted account"}, ${age(created_at, new Date())}`), quoted(body))
    );
    return {
      text: lines(parts.join("\n\n") || "No comments.", json.truncated && "Later ones are on the forge."),
      json,
    };
  },
};
