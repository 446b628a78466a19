import * as z from "zod";
import type { ForgeRepository } from "../repository.ts";
import { type Call, checked, Connection, type ConnectionOptions } from "./connection.ts";
import { ForgeError, unlessRefused } from "./forge_error.ts";
import * as shapes from "./shapes.ts";
import type { Comment, ForgeUser, Issue } from "./shapes.ts";

interface Page<T> {
  items: T[];
  next: string | undefined;
  etag: string | undefined;
}

/** Pages of issues by URL, kept between polls so that an unchanged one costs no quota. */
export type PageCache = Map<string, Page<Issue>>;

/** A list, and whether it stopped at the cap on pages. */
export interface Listing<T> {
  items: T[];
  truncated: boolean;
}

/** How the two APIs differ in paging and labels. */
const DIALECTS = {
  github: { size: 100, sizeName: "per_page", mostPages: 10, issuesOnly: "", labelsById: false, ownLinks: true },
  // Gitea builds links from its ROOT_URL, which behind a proxy is not the address that was dialled.
  gitea: { size: 50, sizeName: "limit", mostPages: 20, issuesOnly: "&type=issues", labelsById: true, ownLinks: false },
};
const ISSUES = z.array(shapes.issueShape);
const LABEL_COLOUR = "6e7781";

/** The issues of one repository on GitHub or Gitea. */
export class ForgeClient {
  readonly repository: ForgeRepository;
  readonly #connection: Connection;
  readonly #dialect: typeof DIALECTS.github;
  #labelIds: Map<string, number> | undefined;

  constructor(repository: ForgeRepository, options: ConnectionOptions) {
    this.repository = repository;
    this.#connection = new Connection(repository, options);
    this.#dialect = DIALECTS[repository.provider];
  }

  /** Every open issue, newest first. GitHub counts pull requests among them. */
  async openIssues(cache?: PageCache): Promise<Listing<Issue>> {
    const path = `/issues?state=open${this.#dialect.issuesOnly}`;
    const { items, truncated } = await this.#list(this.#call("list the issues of", path), ISSUES, cache);
    // An issue that is opened meanwhile pushes another onto the next page.
    return { items: [...new Map(items.map((issue) => [issue.number, issue])).values()], truncated };
  }

  /** One issue, open or closed. */
  issue(number: number): Promise<Issue> {
    return this.#connection.read(this.#call(`read issue ${number} of`, `/issues/${number}`), shapes.issueShape);
  }

  /** An issue's comments, oldest first. */
  comments(number: number): Promise<Listing<Comment>> {
    const call = this.#call(`read the comments on issue ${number} of`, `/issues/${number}/comments`);
    return this.#list(call, z.array(shapes.commentShape));
  }

  /** Everyone who can be assigned an issue, which includes everyone who can edit one. */
  writers(): Promise<Listing<ForgeUser>> {
    return this.#list(this.#call("see who can write to", "/assignees"), z.array(shapes.userShape));
  }

  /** When the repository was made, in milliseconds. */
  async createdAt(): Promise<number> {
    return (await this.#connection.read(this.#call("read", ""), shapes.repositoryShape)).created_at;
  }

  /** The account that the token belongs to, if the forge will say. */
  async self(): Promise<ForgeUser | undefined> {
    const read = <T>(path: string, shape: z.ZodType<T>) =>
      unlessRefused(
        this.#connection.read({ doing: "see whose token this is", url: this.repository.api + path }, shape),
      );
    const user = await read("/user", shapes.userShape);
    if (user || this.repository.provider !== "gitea") return user;
    // A token for issues alone may not read its account, but may list the issues that it opened.
    const own = await read("/repos/issues/search?created=true&state=all&type=issues&limit=1", ISSUES);
    return own?.[0]?.author ?? undefined;
  }

  /** Opens an issue. A forge silently drops labels that the token may not set. */
  async createIssue(title: string, body: string, names: string[]): Promise<Issue> {
    const labels = await this.#labelReferences(names);
    const call = this.#call("open an issue in", "/issues", "POST", { title, body, ...(names.length && { labels }) });
    return this.#connection.read(call, shapes.issueShape);
  }

  /** Changes an issue, and gives it as it is afterwards. */
  updateIssue(number: number, change: { title?: string; body?: string; state: "open" | "closed" }): Promise<Issue> {
    const doing = `${change.state === "closed" ? "close" : "update"} issue ${number} of`;
    return this.#connection.read(this.#call(doing, `/issues/${number}`, "PATCH", change), shapes.issueShape);
  }

  /** Adds a label to an issue, creating the label if need be. */
  async addLabel(number: number, name: string): Promise<void> {
    const labels = await this.#labelReferences([name]);
    const call = this.#call(`label issue ${number} of`, `/issues/${number}/labels`, "POST", { labels });
    const names = await this.#connection.read(call, shapes.labelNamesShape);
    if (names.some((added) => added.toLowerCase() === name)) return;
    throw new ForgeError(`Cannot ${call.doing}: the forge did not add "${name}".`, { status: 200 });
  }

  /** Adds a comment to an issue, or rewrites the comment `id`. */
  writeComment(number: number, body: string, id?: number): Promise<Comment> {
    const path = id ? `/issues/comments/${id}` : `/issues/${number}/comments`;
    const call = this.#call(`comment on issue ${number} of`, path, id ? "PATCH" : "POST", { body });
    return this.#connection.read(call, shapes.commentShape);
  }

  #call(doing: string, path: string, method?: Call["method"], data?: object): Call {
    const { api, repo } = this.repository;
    return { doing: `${doing} ${repo}`, url: `${api}/repos/${repo}${path}`, method, data };
  }

  /** GitHub takes names and creates what is missing. Gitea takes ids, and ignores one that it does not know. */
  async #labelReferences(names: string[]): Promise<(string | number)[]> {
    if (!this.#dialect.labelsById || !names.length) return names;
    if (!this.#labelIds) {
      const { items } = await this.#list(this.#call("list the labels of", "/labels"), z.array(shapes.labelShape));
      this.#labelIds = new Map(items.map(({ name, id }) => [name.toLowerCase(), id]));
    }
    const ids = [];
    for (const name of names) {
      const call = this.#call(`create the label "${name}" in`, "/labels", "POST", { name, color: LABEL_COLOUR });
      const id = this.#labelIds.get(name.toLowerCase()) ?? (await this.#connection.read(call, shapes.labelShape)).id;
      this.#labelIds.set(name.toLowerCase(), id);
      ids.push(id);
    }
    return ids;
  }

  async #list<T>(first: Call, shape: z.ZodType<T[]>, cache?: Map<string, Page<T>>): Promise<Listing<T>> {
    const { size, sizeName, mostPages } = this.#dialect;
    const items: T[] = [];
    let url: string | undefined = `${first.url}${first.url.includes("?") ? "&" : "?"}${sizeName}=${size}`;
    const known = new Map(cache);
    cache?.clear();
    for (let count = 0; url && count < mostPages; count++) {
      const page: Page<T> = await this.#page({ ...first, url }, shape, known.get(url));
      // A full last page can gain a next page and keep its ETag.
      if (page.etag && (page.next || page.items.length < size)) cache?.set(url, page);
      items.push(...page.items);
      url = page.next;
    }
    return { items, truncated: url !== undefined };
  }

  async #page<T>(call: Call, shape: z.ZodType<T[]>, known: Page<T> | undefined): Promise<Page<T>> {
    const reply = await this.#connection.send({ ...call, etag: known?.etag });
    if (known && reply.status === 304) return known;
    const link = /<([^<>]+)>;\s*rel="next"/.exec(String(reply.headers.link))?.[1];
    const target = link ? URL.parse(link, call.url) : null;
    const next = target && (this.#dialect.ownLinks ? target : new URL(target.search, call.url));
    return { items: checked(call, reply, shape), next: next?.href, etag: reply.headers.etag?.toString() };
  }
}
