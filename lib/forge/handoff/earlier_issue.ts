import { Failure } from "../../base/failure.ts";
import type { ForgeClient } from "../api/client.ts";
import { ForgeError } from "../api/forge_error.ts";
import type { Issue } from "../api/shapes.ts";
import { readBody } from "../body/read_body.ts";
import { HANDOFF_MARKER } from "../body/write_body.ts";
import type { SourceFields } from "../fields.ts";
import { withoutPrefix } from "../marks.ts";

/** A handoff that this clone filed. */
export interface FiledHandoff {
  /** The repository's URL. */
  repository: string;
  number: number;
  branch?: string;
  title?: string;
  goal?: string;
}

type Outcome = Partial<Pick<SourceFields, "title" | "goal">>;

/** A wrong match would overwrite another piece of work, so the title or the goal must be the same. */
function sameOutcome(a: Outcome, b: Outcome): boolean {
  return (["title", "goal"] as const).some((field) => a[field] && a[field].toLowerCase() === b[field]?.toLowerCase());
}

function isHandoff(issue: Issue): boolean {
  return !issue.isPullRequest && issue.body.includes(HANDOFF_MARKER);
}

/** The values that an issue holds. */
export function valuesOf(issue: Issue): Partial<SourceFields> {
  return { title: withoutPrefix(issue.title), ...readBody(issue.body) };
}

/** The handoff with this number. Any other issue is refused, since its text would be replaced. */
export async function numberedHandoff(client: ForgeClient, number: number): Promise<Issue> {
  const issue = await client.issue(number);
  if (isHandoff(issue)) return issue;
  throw new Failure(
    "invalid",
    `Cannot update ${issue.url}: it is not a handoff, and its text would be lost. Use --new.`,
  );
}

async function stillThere(client: ForgeClient, number: number): Promise<Issue | undefined> {
  const issue = await client.issue(number).catch((error) => {
    if (!(error instanceof ForgeError && (error.status === 404 || error.status === 410))) throw error;
  });
  return issue && isHandoff(issue) ? issue : undefined;
}

/**
 * The issue that an earlier handoff of the same outcome made: one that this clone filed (`filed`, newest first), or
 * else an open one by the same account. Without a title, it is the last that was filed from this branch.
 */
export async function earlierHandoff(
  client: ForgeClient,
  wanted: Outcome,
  filed: readonly FiledHandoff[],
  branch: string | undefined,
): Promise<Issue | undefined> {
  const remembered = filed.find((other) => sameOutcome(wanted, other)) ??
    (wanted.title ? undefined : filed.find((other) => other.branch === branch));
  const known = remembered && await stillThere(client, remembered.number);
  if (known) return known;
  const alike = (await client.openIssues()).items.filter((issue) =>
    isHandoff(issue) && sameOutcome(wanted, valuesOf(issue))
  );
  if (!alike.length) return undefined;
  // Anyone can open a look-alike, which the Hub would never import. An app's token cannot ask who it is.
  const self = await client.self();
  return alike.find(({ author }) => self ? author?.id === self.id : author?.login.endsWith("[bot]"));
}
