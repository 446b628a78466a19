import type { Context, Hono } from "hono";
import * as z from "zod";
import { Failure, messageOf } from "../base/failure.ts";
import { HUB_MARK } from "../base/replies.ts";
import type { Caller, Hub, Role } from "../hub/context.ts";
import * as fields from "../hub/fields.ts";
import { inputSchema, type Operation, type OperationTable, parseInput, runOperation } from "../hub/operation.ts";
import { readBodyText } from "./request_body.ts";

/** What the routes behind the token check know about a request. */
export interface Authorized {
  Variables: { role: Role };
}

/** The optional `caller` of a POST body, with which `mcp-stdio` and the CLI say where a call comes from. */
export const callerSchema: z.ZodType<Caller> = z.object({
  machine: fields.name,
  worktree: fields.path,
  branch: fields.path,
  workspace_path: fields.path,
  repo_url: fields.path,
  in_repository: z.boolean(),
  passing_through: z.boolean(),
  source_tool: fields.name,
  request_id: fields.id.describe("Makes a write to a thread count once, however often it is sent"),
  new_thread_id: z.string().regex(/^[0-9a-z]{10,32}$/).describe("The id of the thread, if this call creates one"),
  queued_ms: z.number().min(0).max(1e12).describe("How long ago the write was made, if it waited offline"),
  queued_at: z.number().describe("When it was made by the caller's clock, in milliseconds"),
}).partial();

/** One way to call an operation over HTTP. */
export interface Route {
  name: string;
  operation: Operation;
  method: string;
  /** With parameters in braces. */
  path: string;
  /** Whether it answers with a bare array, paged through headers. */
  paged: boolean;
}

/** Each operation's `POST /api/NAME`, and its own route if it has one. */
export function routesOf(table: OperationTable): Route[] {
  return Object.entries(table).flatMap(([name, operation]) =>
    [`POST /api/${name}`, ...operation.route ? [operation.route] : []].map((route) => {
      const [method = "", path = ""] = route.split(" ");
      return { name, operation, method, path, paged: route === "GET /api/threads" };
    })
  );
}

async function bodyOf(request: Request): Promise<Record<string, unknown>> {
  const text = await readBodyText(request);
  let body;
  try {
    body = JSON.parse(text.trim() || "{}");
  } catch (cause) {
    throw new Failure("invalid", `Cannot read the body as JSON: ${messageOf(cause)}`, { cause });
  }
  if (typeof body === "object" && body && !Array.isArray(body)) return body;
  throw new Failure("invalid", "Cannot read the body: it must be a JSON object.");
}

const SWITCHES: Record<string, boolean | undefined> = { true: true, 1: true, false: false, 0: false };

function typedValue(name: string, text: string, type: string | undefined): unknown {
  // An empty parameter counts as omitted, except that an empty search is still a search.
  if (type === "string") return text || name === "query" ? text : undefined;
  if (type === "boolean") return SWITCHES[text.toLowerCase()] ?? text;
  return /^\d+(?:\.\d+)?$/.test(text) ? Number(text) : text;
}

/** Gives text from a URL the types that the operation wants. What does not fit is left for it to refuse. */
function typed(texts: Record<string, string>, { properties }: z.core.JSONSchema.ObjectSchema): Record<string, unknown> {
  const typeOf = (name: string) => (properties?.[name] as { type?: string } | undefined)?.type;
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, typedValue(name, text, typeOf(name))]));
}

function pageOf(c: Context, { items, total, offset }: { items: object[]; total: number; offset: number }): Response {
  const next = new URLSearchParams({ ...c.req.query(), offset: String(offset + items.length) });
  c.header("X-Total-Count", String(total));
  if (items.length && offset + items.length < total) c.header("Link", `<${c.req.path}?${next}>; rel="next"`);
  return c.json(items);
}

/** Adds a route for each operation of a table. */
export function addRestRoutes(app: Hono<Authorized>, hub: Hub, table: OperationTable): void {
  for (const { name, operation, method, path, paged } of routesOf(table)) {
    let schema: z.core.JSONSchema.ObjectSchema | undefined;
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), async (c) => {
      const { caller: said, ...body } = method === "POST" ? await bodyOf(c.req.raw) : {};
      const texts = { ...method === "GET" && c.req.query(), ...c.req.param() };
      const input = Object.keys(texts).length ? { ...body, ...typed(texts, schema ??= inputSchema(operation)) } : body;
      const caller = said ? parseInput(callerSchema, said, "read caller") : {};
      const result = await runOperation(table, name, { ...hub, role: c.var.role, caller }, input);
      return paged ? pageOf(c, result as Parameters<typeof pageOf>[1]) : c.json({ ...HUB_MARK, ...result });
    });
  }
}
