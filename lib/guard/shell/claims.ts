import { type Effect, HUB_TOOLS } from "../hub_tools.ts";
import { issueWrite } from "../issues.ts";
import { type Fields, fieldsOf } from "../json.ts";
import type { Claim, ManualAction } from "../judgement.ts";
import { afterPhrase, sortArguments } from "./arguments.ts";
import { type SimpleCommand, textIn } from "./simple_command.ts";

const SAVES = new Map<unknown, Effect>([["save", "checkpoint"], ["pause", "pause"], ["done", "complete"]]);
const MANUAL = new Map<unknown, ManualAction>([
  ["begin", "begin"],
  ["checkpoint", "checkpoint"],
  ["finish", "complete"],
  ["reset", "reset"],
]);

function ownClaims({ args }: SimpleCommand): Claim[] {
  const { operands: [name, subcommand], has, values } = sortArguments(args, "--tool --session");
  if (has("--help -h")) return [];
  const effect = SAVES.get(name);
  if (effect) return [{ kind: "hub", effect }];
  // It checks its own text for leaks.
  if (name === "handoff" && !has("--print")) return [{ kind: "issue", number: "", marked: true, text: "" }];
  const observed = has("--persistence-unavailable") ? "unavailable" : HUB_TOOLS.get(values("--tool").at(-1) ?? "");
  const action = subcommand === "observe" ? observed : MANUAL.get(subcommand);
  return name === "guard" && action ? [{ kind: "manual", action, session: values("--session").at(-1) }] : [];
}

const TITLE = "-t --title";
const BODY = "-b --body -d --description";
const BODY_FILE = "-F --body-file";
const LABELS = "--label --add-label --labels --add-labels";

/** `gh issue` and `tea issues`. */
function issueCommand(command: SimpleCommand): Claim[] {
  const labels = `${command.program === "gh" ? "-l" : "-L"} ${LABELS}`;
  const valued = `${TITLE} ${BODY} ${BODY_FILE} ${labels} -R -r --repo -l --login -a --assignee -m --milestone`;
  const { operands: [noun = "", ...rest], values } = sortArguments(command.args, valued);
  const [edited] = afterPhrase(rest, "edit, e") ?? [];
  if (!/^i(?:ssues?)?$/.test(noun) || !(edited || afterPhrase(rest, "create, new, c"))) return [];
  const body = [...values(BODY), ...values(BODY_FILE).map((file) => textIn(command, file))].join("\n");
  return issueWrite({ title: values(TITLE).at(-1), body, labels: values(labels) }, edited?.replace(/^.*[/#]/, ""));
}

function apiClaims(urls: string[], method: string | undefined, fields: () => Fields): Claim[] {
  const endpoint = urls.map((url) => /(?:^|\/)repos\/.+\/issues(?:\/([\d*]+))?\/?(?:\?|$)/.exec(url.slice(0, 500)))
    .find(Boolean);
  return endpoint && /^(?:POST|PATCH)$/i.test(method ?? "POST") ? issueWrite(fields(), endpoint[1]) : [];
}

/** The fields in a request's body. A variable's text may have left it short of valid JSON. */
function sentFields(text: string): Fields {
  const fields = fieldsOf(text);
  return Object.keys(fields).length ? fields : { title: /"title"\s*:\s*"([^"]*)/.exec(text)?.[1], body: text };
}

function ghApi(command: SimpleCommand): Claim[] {
  const { operands, values } = sortArguments(command.args, "-X --method -f --raw-field -F --field --input -H -q --jq");
  const sent = (name: string) =>
    values("-f --raw-field -F --field").filter((pair) => pair.startsWith(`${name}=`))
      .map((pair) => pair.slice(name.length + 1)).map((value) =>
        value[0] === "@" ? textIn(command, value.slice(1)) : value
      );
  const [input] = values("--input");
  return apiClaims(
    operands,
    values("-X --method")[0],
    () =>
      input
        ? sentFields(textIn(command, input))
        : { title: sent("title")[0], body: sent("body")[0], labels: sent("labels[]") },
  );
}

const DATA = "-d --data --data-raw --data-binary --json";

function curl(command: SimpleCommand): Claim[] {
  const { operands, values } = sortArguments(command.args, `${DATA} -X --request -H --header -u --user -o -w`);
  const [data = ""] = values(DATA);
  return apiClaims(
    operands,
    values("-X --request")[0],
    () => sentFields(data[0] === "@" ? textIn(command, data.slice(1)) : data),
  );
}

/** What a command would prove, should it succeed. */
export function claimsBy(command: SimpleCommand): Claim[] {
  switch (command.program) {
    case "adhd-hub":
      return ownClaims(command);
    case "gh":
    case "tea":
      return command.args[0] === "api" ? ghApi(command) : issueCommand(command);
    case "curl":
      return curl(command);
    default:
      return [];
  }
}
