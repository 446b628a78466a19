import { Failure, type FailureCode } from "../base/failure.ts";
import { HUB_MARK } from "../base/replies.ts";
import { fetchWithSecret } from "../base/transport_safety.ts";
import type { ImportReport } from "../hub/transfer/import.ts";
import type { Connection } from "./connection.ts";
import type { HubLink } from "./hub_link.ts";

/** How long a Hub gets to answer anything quick. */
export const ANSWER_WITHIN_MS = 2_500;

/** The link to a Hub's REST API. It never follows a redirect, and never falls back to the local database. */
export function remoteLink({ url, token }: Connection, send: typeof fetchWithSecret = fetchWithSecret): HubLink {
  const unavailable = (why: string, cause?: unknown) =>
    new Failure(
      "hub_unavailable",
      `Cannot reach the Hub at ${url}: ${why}. Check that \`adhd-hub serve\` runs there; \`adhd-hub doctor\` tests it.`,
      { cause },
    );

  const explain = (error: unknown): never => {
    if (error instanceof Failure) throw error;
    throw unavailable(error instanceof DOMException ? "it did not answer in time" : "the connection failed", error);
  };

  function request(path: string, init: RequestInit): Promise<Response> {
    if (!token || !/^[ -~]+$/.test(token)) {
      throw new Failure(
        "unauthorized",
        `Cannot use the Hub at ${url}: there is no usable token. Set ADHD_HUB_AUTH_TOKEN, or run \`adhd-hub connect ${url}\`.`,
      );
    }
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    return send(new URL(`${url}/api/${path}`), { ...init, headers }).catch(explain);
  }

  async function resultOf(response: Response): Promise<object> {
    const reply = await response.json().catch((error) => error instanceof SyntaxError ? undefined : explain(error));
    if (reply?.hub !== HUB_MARK.hub) {
      const redirected = response.status >= 300 && response.status < 400;
      throw unavailable(
        redirected
          ? "it redirects elsewhere, and a token never follows a redirect"
          : `something else answered there, with status ${response.status}`,
      );
    }
    const { hub: _, ...result } = reply;
    if (response.ok) return result;
    const { error, message, ...details } = result as { error: FailureCode; message: string };
    if (error === "unauthorized" || error === "rate_limited") {
      throw new Failure(
        "unauthorized",
        `Cannot use the Hub at ${url}: it refused the token. Run \`adhd-hub connect ${url}\` with a new one.`,
      );
    }
    throw new Failure(error, message, { details });
  }

  // Slow work gets all the time it needs, once the Hub has shown that it is there.
  const ping = () => link.call("who_am_i", {}, {}, AbortSignal.timeout(ANSWER_WITHIN_MS));
  const link: HubLink = {
    async call(name, input, caller, deadline) {
      if (!deadline) await ping();
      const body = JSON.stringify({ ...input as object, caller });
      return resultOf(await request(name, { method: "POST", body, signal: deadline }));
    },
    async exportData() {
      await ping();
      const response = await request("export", {});
      if (!response.ok) await resultOf(response);
      return response.body!;
    },
    async importData(body) {
      await ping();
      return await resultOf(await request("import", { method: "POST", body })) as ImportReport;
    },
    [Symbol.dispose]() {},
  };
  return link;
}
