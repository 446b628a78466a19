// A stand-in for one repository of GitHub's REST API. Its issues have the shape that @octokit/fixtures recorded, and
// its statuses and headers follow GitHub's OpenAPI description.
import recorded from "@octokit/fixtures/scenarios/api.github.com/paginate-issues/normalized-fixture.json" with {
  type: "json",
};
import { createHash } from "node:crypto";
import { serveOnLoopback } from "./loopback.ts";

const TEMPLATE = recorded[0]!.response[0]!;
export const GITHUB_TOKEN = "github-token-for-tests";
export const ALICE = { login: "alice", id: 1 };
export const BOB = { login: "bob", id: 2 };

interface FakeIssue {
  number: number;
  title: string;
  body?: string | null;
  state: string;
  user: { login: string; id: number } | null;
  labels: (string | { name?: string })[];
  created_at: string;
  updated_at: string;
  [other: string]: unknown;
}

type Interceptor = (request: Request, path: string) => Response | Promise<Response | undefined> | undefined;

/** The variables that make a Hub import alice's issues from the stand-in at `url`. */
export function forgeEnv(url: string) {
  return {
    ADHD_HUB_FORGE_PROVIDER: "github",
    ADHD_HUB_FORGE_BASE_URL: url,
    ADHD_HUB_FORGE_TOKEN: GITHUB_TOKEN,
    ADHD_HUB_FORGE_OWNER: "o",
    ADHD_HUB_FORGE_REPO: "r",
    ADHD_HUB_FORGE_BOARD_ENABLED: "true",
    ADHD_HUB_FORGE_BOARD_INBOX_ENABLED: "true",
    ADHD_HUB_FORGE_BOARD_INBOX_AUTHORS: "alice",
  };
}

/** An error reply. */
export function refusal(status: number, message: string, headers: Record<string, string> = {}) {
  return Response.json({ message, documentation_url: "https://docs.github.com/rest" }, { status, headers });
}

/** The repository `o/r`, whose id is 1000. Serve `fetch` on loopback, or inject it. */
export class FakeGitHub {
  issues: FakeIssue[] = [];
  comments: { id: number; number: number; body: string; user: typeof ALICE }[] = [];
  writers = [ALICE];
  /** Each request and its status, as `GET /repos/o/r/issues 200`. */
  log: string[] = [];
  /** Answers in the forge's place when it gives a response. */
  intercept: Interceptor | undefined;
  #time = Date.parse("2026-01-01T00:00:00Z");

  #tick() {
    return new Date(this.#time += 60_000).toISOString().replace(".000", "");
  }

  open(title: string, body: string | null, others: Partial<FakeIssue> = {}) {
    const number = this.issues.length + 1;
    const at = this.#tick();
    const place = { id: 5000 + number, number, html_url: `https://github.test/o/r/issues/${number}` };
    const issue: FakeIssue = {
      ...TEMPLATE,
      ...place,
      title,
      body,
      user: ALICE,
      created_at: at,
      updated_at: at,
      ...others,
    };
    this.issues.push(issue);
    return issue;
  }

  edit(issue: FakeIssue, change: Partial<FakeIssue>) {
    return Object.assign(issue, change, { updated_at: this.#tick() });
  }

  /** The requests that changed something. */
  get writes() {
    return this.log.filter((line) => !line.startsWith("GET"));
  }

  fetch = async (input: RequestInfo | URL, init?: RequestInit) => {
    const request = input instanceof Request ? input : new Request(input, init);
    const { pathname } = new URL(request.url);
    const response = await this.intercept?.(request, pathname) ?? await this.#answer(request, pathname);
    this.log.push(`${request.method} ${pathname} ${response.status}`);
    return response;
  };

  /** Serves on a free loopback port. `await using server = github.serve()` stops it afterwards. */
  serve() {
    return serveOnLoopback(async (request) => {
      // A copy, since cloning a served request makes Deno print a warning.
      const { url, method, headers } = request;
      return this.fetch(url, { method, headers, body: method === "GET" ? null : await request.bytes() });
    });
  }

  #page(request: Request, path: string, all: object[]) {
    const url = new URL(request.url);
    const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
    const page = Number(url.searchParams.get("page") ?? 1);
    const body = JSON.stringify(all.slice((page - 1) * size, page * size));
    const etag = `W/"${createHash("sha1").update(body).digest("hex")}"`;
    if (request.headers.get("if-none-match") === etag) return new Response(null, { status: 304, headers: { etag } });
    url.searchParams.set("page", String(page + 1));
    const link = all.length > page * size && `<${url.origin}/repositories/1000${path}${url.search}>; rel="next"`;
    return new Response(body, {
      headers: { "content-type": "application/json; charset=utf-8", etag, ...link && { link } },
    });
  }

  async #answer(request: Request, pathname: string) {
    if (request.headers.get("authorization") !== `token ${GITHUB_TOKEN}`) return refusal(401, "Bad credentials");
    if (pathname === "/user") return Response.json(ALICE);
    const path = /^\/(?:repos\/o\/r|repositories\/1000)(\/.*|)$/.exec(pathname)?.[1];
    const number = Number(/\d+/.exec(path ?? "")?.[0]);
    const issue = this.issues[number - 1];
    const sent = request.method === "GET" ? {} : await request.json();
    const shown = (comment: object) => ({
      ...comment,
      html_url: "https://github.test/o/r",
      created_at: TEMPLATE.created_at,
    });
    switch (`${request.method} ${path?.replace(/\d+/, "N")}`) {
      case "GET ":
        return Response.json({ id: 1000, full_name: "o/r", created_at: "2025-01-01T00:00:00Z" });
      case "GET /assignees":
        return this.#page(request, path!, this.writers);
      case "GET /issues":
        return this.#page(request, path!, this.issues.filter(({ state }) => state === "open").reverse());
      case "POST /issues":
        return Response.json(this.open(sent.title, sent.body, { labels: sent.labels ?? [] }), { status: 201 });
      case "GET /issues/N":
        return issue ? Response.json(issue) : refusal(404, "Not Found");
      case "PATCH /issues/N":
        return Response.json(this.edit(issue!, sent));
      case "POST /issues/N/labels":
        return Response.json(this.edit(issue!, { labels: [...issue!.labels, { name: sent.labels[0] }] }).labels);
      case "GET /issues/N/comments":
        return this.#page(request, path!, this.comments.filter((comment) => comment.number === number).map(shown));
      case "POST /issues/N/comments":
        this.edit(issue!, {});
        this.comments.push({ id: this.log.length, number, body: sent.body, user: ALICE });
        return Response.json(shown(this.comments.at(-1)!), { status: 201 });
      case "PATCH /issues/comments/N": {
        const comment = this.comments.find(({ id }) => id === number);
        return comment ? Response.json(shown(Object.assign(comment, sent))) : refusal(404, "Not Found");
      }
    }
    return refusal(404, "Not Found");
  }
}
