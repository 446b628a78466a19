import * as z from "zod";
import * as fields from "../../hub/fields.ts";
import type { Operation } from "../../hub/operation.ts";
import { type InboxStatus, viewStatus } from "../overview.ts";
import type { ImportReport, Verdict } from "../report.ts";
import { heldById, saveHeld } from "../store/held.ts";

/** `import_inbox` */
export const importInbox: Operation<typeof fields.nothing, ImportReport> = {
  description: "Import the issue inbox now, and wait for the result. Fails only if no repository could be read.",
  input: fields.nothing,
  access: "owner",
  effect: "task",
  route: "POST /api/forge/inbox/import",
  run: async (call) => (await import("../inbox/import_now.ts")).importNow(call),
};

/** `inbox_status` */
export const inboxStatus: Operation<typeof fields.nothing, InboxStatus> = {
  description: "The last import, its errors and skipped authors, and the held issues and conflicts that wait.",
  input: fields.nothing,
  access: "owner",
  effect: "read",
  route: "GET /api/forge/inbox/status",
  run: viewStatus,
};

const heldInput = z.object({ id: fields.id.describe("From inbox_status. It changes whenever the text does") });

/** `accept_held_issue` */
export const acceptHeldIssue: Operation<typeof heldInput, Verdict> = {
  description: "Let a held issue or edit reach its thread.",
  input: heldInput,
  access: "owner",
  effect: "task",
  run: async (call, { id }) => (await import("../inbox/refresh.ts")).acceptHeld(call, id),
};

/** `reject_held_issue` */
export const rejectHeldIssue: Operation<typeof heldInput, Verdict> = {
  description: "Discard a held issue or edit. The forge is left alone, and a later edit is held again.",
  input: heldInput,
  access: "owner",
  effect: "write",
  run({ store }, { id }) {
    saveHeld(store, { ...heldById(store, id), issue: null });
    return { outcome: "skipped", reason: "rejected" };
  },
};
