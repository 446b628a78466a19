import { type Context, Hono, type Next } from "hono";
import { asFailure, Failure } from "../base/failure.ts";
import { HTTP_STATUS } from "../base/http_status.ts";
import { failureReply, HUB_MARK } from "../base/replies.ts";
import { sleep } from "../base/sleep.ts";
import { MINUTE } from "../base/time.ts";
import { handleWebhook } from "../forge/webhook.ts";
import type { Hub } from "../hub/context.ts";
import { exportStream } from "../hub/transfer/export.ts";
import { MOST_IMPORT_BYTES } from "../hub/transfer/format.ts";
import { importBytes } from "../hub/transfer/import.ts";
import { mcpHandler } from "../mcp/http.ts";
import { allOperations } from "./all_operations.ts";
import { mountDashboard } from "./dashboard_mount.ts";
import { gatekeeper } from "./gatekeeper.ts";
import { healthResponse } from "./health.ts";
import { openApiDocument } from "./openapi.ts";
import { checkOrigin } from "./origin_check.ts";
import { readBody, readBodyText, withBodyRead } from "./request_body.ts";
import { addRestRoutes, type Authorized } from "./rest.ts";

/** What the app serves, and to whom. */
export interface AppOptions {
  hub: Hub;
  ownerToken: string;
  /** The address that browsers use, when a proxy stands in front. */
  publicUrl?: URL;
  /** Asks for an import of the inbox, after a webhook. */
  importSoon(): void;
  /** Told of failures that are the Hub's own fault. */
  log(message: string): void;
}

function ownerOnly(c: Context<Authorized>, next: Next): Promise<void> {
  if (c.var.role !== "owner") {
    throw new Failure("forbidden", "Cannot do this with an agent token: it needs the owner's token.");
  }
  return next();
}

/** The whole HTTP interface: MCP, REST, the dashboard and the webhook. */
export function createApp(options: AppOptions): Hono<Authorized> {
  const { hub, ownerToken, publicUrl, importSoon, log } = options;
  const app = new Hono<Authorized>();
  const roleOf = gatekeeper(hub, ownerToken);
  const answerMcp = mcpHandler(allOperations);

  app.onError(async (error, c) => {
    const { code, message } = asFailure(error);
    if (code === "internal" || code === "store_failed") log(`${c.req.method} ${c.req.path}: ${message}`);
    if (code === "rate_limited") {
      c.header("Retry-After", "60");
      await sleep(250);
    }
    // No WWW-Authenticate header: it would send MCP clients looking for an OAuth server.
    return c.json(failureReply(error), HTTP_STATUS[code]);
  });
  app.notFound((c) =>
    c.json(
      failureReply(
        new Failure(
          "not_found",
          `There is no route ${c.req.path}. Check the Hub's address; /api/openapi.json lists the routes.`,
        ),
      ),
      404,
    )
  );

  app.use((c, next) => {
    checkOrigin(c.req.header("origin"), c.req.header("host"), publicUrl);
    return next();
  });
  app.get("/api/health", () => healthResponse(hub.store));
  app.post("/api/forge/webhook", async (c) => handleWebhook(hub, await withBodyRead(c.req.raw), importSoon));
  mountDashboard(app, { ...options, roleOf });

  app.on("ALL", ["/api/*", "/mcp", "/mcp/"], (c, next) => {
    c.set("role", roleOf(/^Bearer +(.+)/i.exec(c.req.header("authorization") ?? "")?.[1], c));
    return next();
  });
  app.on("ALL", ["/mcp", "/mcp/"], async (c) => {
    // The Hub never speaks first, so there is no stream to GET and no session to DELETE.
    if (c.req.method !== "POST") return c.body(null, 405, { Allow: "POST" });
    const tools = c.req.query("tools") === "all" ? "all" : "default";
    return answerMcp(c.req.raw, await readBodyText(c.req.raw), tools, { ...hub, role: c.var.role, caller: {} });
  });
  app.get("/api/openapi.json", (c) => c.json(openApiDocument(allOperations)));
  app.get("/api/export", ownerOnly, (c) => c.body(exportStream(hub), 200, { "Content-Type": "application/jsonl" }));
  app.post("/api/import", ownerOnly, async (c) => {
    const bytes = await readBody(c.req.raw, { bytes: MOST_IMPORT_BYTES, ms: 30 * MINUTE });
    return c.json({ ...HUB_MARK, ...importBytes(hub, bytes) });
  });
  addRestRoutes(app, hub, allOperations);
  return app;
}
