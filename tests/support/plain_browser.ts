// A signed-in browser without script, for unit tests.
import assert from "node:assert/strict";
import { Failure } from "../../lib/base/failure.ts";
import { forgeOperations } from "../../lib/forge/operations.ts";
import { type Hub, ownCall } from "../../lib/hub/context.ts";
import { memoryHub } from "../../lib/hub/open_hub.ts";
import { invoker } from "../../lib/hub/operation.ts";
import { hubOperations } from "../../lib/hub/operations.ts";
import { createDashboard } from "../../lib/ui/dashboard.ts";
import type { Values } from "../../lib/ui/visit.ts";

export const TOKEN = "the-owners-token-0123456789";
const ENTITIES: Values = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

const unescaped = (html: string) => html.replace(/&(\w+|#39);/g, (whole, name) => ENTITIES[name] ?? whole);

/** What a reader sees of some HTML. */
export function textOf(html: string): string {
  return unescaped(html.replace(/<[^>]*>/g, " ")).replace(/\s+/g, " ");
}

/** A browser that has not signed in yet. It keeps cookies, follows redirects, and sends the forms that pages hold. */
export function browserOn(hub: Hub, { ownerToken = TOKEN, origin = "http://localhost", cookies = new Map() } = {}) {
  const app = createDashboard({
    hub,
    ownerToken,
    checkOwnerToken(token) {
      if (token !== ownerToken) throw new Failure("unauthorized", "Cannot accept this token.");
    },
  });
  let referer = `${origin}/ui/`;

  async function request(path: string, values?: Values, headers: Record<string, string> = {}): Promise<Response> {
    const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
    const post = values && { method: "POST", body: new URLSearchParams(values as Record<string, string>) };
    const response = await app.request(origin + path, { ...post, headers: { cookie, origin, referer, ...headers } });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.split(/[=;]/, 2) as [string, string]);
    return response;
  }

  async function open(
    path: string,
    values?: Values,
  ): Promise<{ path: string; status: number; html: string; text: string }> {
    const response = await request(path, values);
    if (response.status === 303) return open(response.headers.get("location")!);
    referer = origin + path;
    const html = await response.text();
    return { path, status: response.status, html, text: textOf(html) };
  }

  /** Sends the first form of a page whose HTML holds `naming`, with its hidden values and those given. */
  function send({ html }: { html: string }, naming: string, values: Values = {}) {
    const form = html.match(/<form.*?<\/form>/gs)?.find((form) => form.includes(naming));
    assert.ok(form, `No form has ${naming}`);
    const hidden = [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)];
    const given = Object.fromEntries(hidden.map(([, name, value]) => [name, unescaped(value!)]));
    return open(/action="([^"]+)"/.exec(form)![1]!, { ...given, ...values });
  }

  const invoke = invoker({ ...hubOperations, ...forgeOperations }, ownCall(hub));
  return { hub, cookies, request, open, send, invoke };
}

/** A browser that is signed in. */
export async function signedIn(hub: Hub = memoryHub()): Promise<ReturnType<typeof browserOn>> {
  const browser = browserOn(hub);
  await browser.open("/ui/sign-in", { token: TOKEN });
  return browser;
}
