import { Octokit } from "@octokit/core";
import type * as z from "zod";
import { Failure, messageOf } from "../../base/failure.ts";
import type { Env } from "../../base/folders.ts";
import { sleep } from "../../base/sleep.ts";
import { fetchWithSecret } from "../../base/transport_safety.ts";
import { VERSION } from "../../base/version.ts";
import { type ForgeRepository, isOnGitHubCom } from "../repository.ts";
import { errorFromReply, ForgeError, type Reply } from "./forge_error.ts";

/** What a connection takes from its surroundings. */
export interface ConnectionOptions {
  env: Env;
  now(): Date;
  fetch?: typeof fetch;
  /** Ends every call, for a shutdown. */
  signal?: AbortSignal;
}

/** One request. `doing` completes "Cannot …" in its errors. */
export interface Call {
  doing: string;
  method?: "POST" | "PATCH";
  url: string;
  data?: object;
  etag?: string;
}

const MOST_REDIRECTS = 3;
/** github.com asks for a second between writes. */
const WRITE_GAP_MS = 1000;

function timeoutSeconds({ ADHD_HUB_FORGE_TIMEOUT_SECONDS: given }: Env): number {
  const seconds = Number(given || 20);
  if (seconds > 0 && seconds <= 30) return seconds;
  throw new Failure("invalid", `Cannot use ADHD_HUB_FORGE_TIMEOUT_SECONDS "${given}": give a number up to 30.`);
}

function transportFor({ token }: ForgeRepository, { env, fetch: given }: ConnectionOptions): typeof fetch {
  if (given || !token || env.ADHD_HUB_FORGE_ALLOW_HTTP === "true") return given ?? fetch;
  return (url, init) => fetchWithSecret(new URL(String(url)), init ?? {});
}

function whyUnanswered(error: unknown): string {
  if (!(error instanceof Error && error.cause instanceof Failure)) return `is out of reach (${messageOf(error)})`;
  return "would get the token unencrypted. Use https, or on a network that you trust set ADHD_HUB_FORGE_ALLOW_HTTP=true";
}

/** Requests to one forge. The token goes to the configured origin and nowhere else. */
export class Connection {
  readonly #repository: ForgeRepository;
  readonly #options: ConnectionOptions;
  readonly #octokit: Octokit;
  #lastWrite = -Infinity;

  constructor(repository: ForgeRepository, options: ConnectionOptions) {
    this.#repository = repository;
    this.#options = options;
    this.#octokit = new Octokit({ auth: repository.token, baseUrl: repository.api, userAgent: `adhd-hub/${VERSION}` });
  }

  /** Sends a request, and gives a reply whose status is 2xx or 304. */
  async send(call: Call): Promise<Reply> {
    // A Gitea token is bare hex, which no leak check can tell from a commit id.
    const { token = "" } = this.#repository;
    if (token.length >= 16 && JSON.stringify(call.data ?? "").includes(token)) {
      throw new ForgeError(`Cannot ${call.doing}: the text holds the forge token. Take it out.`, { status: 400 });
    }
    if (call.method && isOnGitHubCom(this.#repository)) {
      await sleep(this.#lastWrite + WRITE_GAP_MS - this.#options.now().getTime(), this.#options.signal);
      this.#lastWrite = this.#options.now().getTime();
    }
    // fetch would turn a redirected POST into a GET, which answers 200 and writes nothing.
    for (let { url } = call, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const reply = await this.#exchange({ ...call, url });
      if (reply.status >= 400) {
        throw errorFromReply(call.doing, reply, this.#options.now().getTime(), token);
      }
      if (reply.status < 300 || reply.status === 304) return reply;
      url = URL.parse(String(reply.headers.location ?? ""), url)?.href ?? url;
    }
    throw new ForgeError(`Cannot ${call.doing}: the forge keeps redirecting. Check the address.`);
  }

  /** Sends a request, and checks that the reply has the given shape. */
  async read<T>(call: Call, shape: z.ZodType<T>): Promise<T> {
    return checked(call, await this.send(call), shape);
  }

  async #exchange({ doing, method, url, data, etag }: Call): Promise<Reply> {
    const { origin } = new URL(this.#repository.api);
    const target = new URL(url).origin;
    if (target !== origin) {
      throw new ForgeError(`Cannot ${doing}: the forge points to "${target}", and the token goes only to ${origin}.`);
    }
    const { env, signal: stop } = this.#options;
    const seconds = timeoutSeconds(env);
    const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000));
    const signal = stop ? AbortSignal.any([stop, timeout]) : timeout;
    try {
      const reply = await this.#octokit.request({
        method: method ?? "GET",
        url,
        headers: { "x-github-api-version": "2022-11-28", ...(etag && { "if-none-match": etag }) },
        request: { fetch: transportFor(this.#repository, this.#options), signal, redirect: "manual" },
        ...(data && { data }),
      });
      // Octokit gives an empty body for one that stalled halfway.
      if (!reply.data) signal.throwIfAborted();
      return reply;
    } catch (error) {
      const { response } = error as { response?: Reply };
      if (response) return response;
      const cause = timeout.aborted ? `did not answer in ${seconds} s` : whyUnanswered(error);
      throw new ForgeError(`Cannot ${doing}: ${origin} ${cause}.`);
    }
  }
}

/** The body of a reply, if it has the given shape. */
export function checked<T>({ doing }: Call, reply: Reply, shape: z.ZodType<T>): T {
  const result = shape.safeParse(reply.data);
  if (result.success) return result.data;
  const what = /html/.test(String(reply.headers["content-type"])) ? "a web page" : "not what its API sends";
  throw new ForgeError(
    `Cannot ${doing}: the reply is ${what}. Check the address and provider, and any sign-in proxy on the way.`,
    { status: reply.status },
  );
}
