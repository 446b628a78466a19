import type { Context, Hono } from "hono";
import { Failure } from "../base/failure.ts";
import type { AppOptions } from "./app.ts";
import type { Gatekeeper } from "./gatekeeper.ts";
import { withBodyRead } from "./request_body.ts";
import type { Authorized } from "./rest.ts";

/** Adds the dashboard's routes. Its code is loaded by the first request, so a Hub that only agents use stays small. */
export function mountDashboard(
  app: Hono<Authorized>,
  { roleOf, ...options }: AppOptions & { roleOf: Gatekeeper },
): void {
  function checkOwnerToken(token: string, c: Context): void {
    if (!token || roleOf(token, c) !== "owner") {
      throw new Failure(
        "unauthorized",
        "Cannot sign in with this: the dashboard needs the owner's token, not an agent's.",
      );
    }
  }
  let dashboard: Promise<Hono> | undefined;
  app.on("GET", ["/", "/ui"], (c) => c.redirect("/ui/"));
  app.all("/ui/*", async (c) => {
    dashboard ??= import("../ui/dashboard.ts").then((ui) => ui.createDashboard({ ...options, checkOwnerToken }));
    return (await dashboard).fetch(await withBodyRead(c.req.raw), c.env);
  });
}
