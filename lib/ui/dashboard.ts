import { type Context, Hono } from "hono";
import { compress } from "hono/compress";
import { csrf } from "hono/csrf";
import { HTTPException } from "hono/http-exception";
import { asFailure, Failure } from "../base/failure.ts";
import { HTTP_STATUS } from "../base/http_status.ts";
import { MINUTE } from "../base/time.ts";
import { forgeOperations } from "../forge/operations.ts";
import { type Hub, ownCall } from "../hub/context.ts";
import { invoker } from "../hub/operation.ts";
import { hubOperations } from "../hub/operations.ts";
import { exportStream } from "../hub/transfer/export.ts";
import { ASSET_FOLDER, ASSETS } from "./assets.ts";
import { overHttps, signedCookie } from "./cookies.ts";
import { byScript, formOf } from "./forms.ts";
import { problemPage } from "./pages/problem.tsx";
import { documentOf } from "./parts/frame.tsx";
import { ownPath, withQuery } from "./paths.ts";
import { ACTIONS, VIEWS } from "./routes.ts";
import { sessionsOf } from "./sessions.ts";
import { signInRoutes } from "./sign_in.ts";
import type { Visit } from "./visit.ts";

const HEADERS = {
  "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-store",
};

/** What the dashboard shows, and to whom. */
interface DashboardOptions {
  hub: Hub;
  /** The address that browsers use, when a proxy stands in front. */
  publicUrl?: URL;
  ownerToken: string;
  /** Throws `unauthorized` or `rate_limited` unless the token is the owner's. */
  checkOwnerToken(token: string, c: Context): void;
  /** Told of failures that are the Hub's own fault. */
  log?(message: string): void;
}

/** The dashboard, with its routes under /ui. */
export function createDashboard({ hub, publicUrl, ownerToken, checkOwnerToken, log }: DashboardOptions): Hono {
  const app = new Hono();
  const sessions = sessionsOf(hub, ownerToken);
  const noticeCookie = signedCookie("notice", MINUTE, ownerToken);
  const invoke = invoker({ ...hubOperations, ...forgeOperations }, ownCall(hub));
  // Ages grow and reminders fall due with no write, so the minute is part of it.
  const mark = async () => `${(await invoke("get_change_mark", {})).mark}.${Math.floor(+hub.now() / MINUTE)}`;

  function visitOf(c: Context): Visit {
    const { host, pathname, search } = new URL(c.req.url);
    return {
      invoke,
      now: hub.now(),
      here: pathname + search,
      origin: publicUrl?.origin ?? `${overHttps(c) ? "https" : "http"}://${host}`,
      thread_id: c.req.param("thread_id") ?? "",
      query: c.req.query(),
    };
  }

  app.onError(async (error, c) => {
    const failure = error instanceof HTTPException
      ? new Failure("forbidden", "Cannot take this form: it did not come from the dashboard's own page.")
      : asFailure(error);
    if (failure.code === "internal" || failure.code === "store_failed") log?.(`${c.req.path}: ${failure.message}`);
    // Another site's form is not offered for sending again.
    const sent = c.req.method === "POST" && failure.code !== "forbidden"
      ? { action: c.req.path, values: await formOf(c) }
      : undefined;
    return c.html(documentOf(problemPage(failure, c.req.header("referer"), sent)), HTTP_STATUS[failure.code]);
  });
  app.notFound(() => {
    throw new Failure("not_found", "There is no page at this address.");
  });

  app.use(compress());
  app.use((c, next) => {
    for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
    return next();
  });
  app.use(
    csrf({ origin: (from, c) => from === publicUrl?.origin || URL.parse(from)?.host === new URL(c.req.url).host }),
  );
  for (const [name, { type, text }] of ASSETS) {
    const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "max-age=31536000, immutable" };
    app.get(`${ASSET_FOLDER}/${name}`, (c) => c.body(text, 200, headers));
  }
  app.route("/", signInRoutes(hub, sessions, checkOwnerToken));

  app.use(async (c, next) => {
    if (await sessions.signedIn(c)) return next();
    if (c.req.method === "POST" || byScript(c)) throw new Failure("unauthorized", "Your sign-in has ended.");
    const { here } = visitOf(c);
    return c.redirect(withQuery("/ui/sign-in", { next: here === "/ui/" ? undefined : here }), 303);
  });
  app.get("/ui/mark", async (c) => c.text(await mark()));
  app.get("/ui/export", (c) =>
    c.body(exportStream(hub), 200, {
      "Content-Type": "application/jsonl",
      "Content-Disposition": `attachment; filename="adhd-hub-${hub.now().toISOString().slice(0, 10)}.jsonl"`,
    }));

  for (const [path, view] of Object.entries(VIEWS)) {
    app.get(path, async (c) => {
      // A background update, perhaps of another tab, must not take the notice.
      const notice = c.req.header("x-dashboard") === "background" ? undefined : await noticeCookie.read(c);
      if (notice) noticeCookie.clear(c);
      // Taken first, so that a write made while the page renders is noticed.
      const shown = { mark: await mark(), notice: notice && JSON.parse(notice) };
      return c.html(documentOf(await view(visitOf(c)), shown));
    });
  }
  for (const [path, action] of Object.entries(ACTIONS)) {
    app.post(path, async (c) => {
      const form = await formOf(c);
      const outcome = await action(visitOf(c), form);
      if ("body" in outcome) return c.html(documentOf(outcome));
      const { to = form.to && ownPath(form.to), ...notice } = outcome;
      await noticeCookie.write(c, JSON.stringify(notice));
      if (!byScript(c)) return c.redirect(to ?? ownPath(form.from ?? c.req.header("referer")), 303);
      return c.body(null, 204, to ? { Location: to } : {});
    });
  }
  return app;
}
