import type { Hono } from "hono";
import type { AppOptions } from "./app.ts";
import type { Gatekeeper } from "./gatekeeper.ts";
import type { Authorized } from "./rest.ts";

/** Adds the dashboard's routes. */
export function mountDashboard(_app: Hono<Authorized>, _options: AppOptions & { roleOf: Gatekeeper }): void {}
