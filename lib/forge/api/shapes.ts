// What both forges send, reduced to what the inbox reads.
import * as z from "zod";

/** An account on a forge. */
export interface ForgeUser {
  login: string;
  id: number;
}

/** An issue on a forge. Times are in milliseconds. */
export interface Issue {
  id: number;
  number: number;
  title: string;
  body: string;
  open: boolean;
  url: string;
  /** Null for a deleted account. */
  author: ForgeUser | null;
  labels: string[];
  createdAt: number;
  updatedAt: number;
  isPullRequest: boolean;
}

/** A comment on a forge. */
export interface Comment {
  id: number;
  author: string | null;
  body: string;
  url: string;
  created_at: string;
}

const webUrl = z.string().regex(/^https?:\/\/\S+$/);
const time = z.string().transform(Date.parse).pipe(z.number());

/** An account. */
export const userShape: z.ZodType<ForgeUser> = z.object({ login: z.string(), id: z.number() });

/** A label of a repository. */
export const labelShape: z.ZodType<{ id: number; name: string }> = z.object({ id: z.number(), name: z.string() });

/** The names of an issue's labels, which GitHub may give as plain strings. */
export const labelNamesShape: z.ZodType<string[]> = z.array(
  z.union([z.string(), z.object({ name: z.string().nullish() })]),
).nullish()
  .transform((labels) => (labels ?? []).flatMap((label) => typeof label === "string" ? label : label.name ?? []));

/** An issue, or a pull request. */
export const issueShape: z.ZodType<Issue> = z.object({
  id: z.number(),
  number: z.number(),
  title: z.string(),
  body: z.string().nullish(),
  state: z.string(),
  html_url: webUrl,
  user: userShape.nullish(),
  labels: labelNamesShape,
  created_at: time,
  updated_at: time,
  pull_request: z.unknown().optional(),
}).transform((issue) => ({
  id: issue.id,
  number: issue.number,
  title: issue.title,
  body: issue.body ?? "",
  open: issue.state === "open",
  url: issue.html_url,
  author: issue.user ?? null,
  labels: issue.labels,
  createdAt: issue.created_at,
  updatedAt: issue.updated_at,
  isPullRequest: Boolean(issue.pull_request),
}));

/** A comment on an issue. */
export const commentShape: z.ZodType<Comment> = z.object({
  id: z.number(),
  body: z.string().nullish(),
  html_url: webUrl,
  user: userShape.nullish(),
  created_at: z.string(),
}).transform(({ id, body, html_url, user, created_at }) => (
  { id, author: user?.login ?? null, body: body ?? "", url: html_url, created_at }
));

/** A repository. */
export const repositoryShape: z.ZodType<{ created_at: number }> = z.object({ created_at: time });
