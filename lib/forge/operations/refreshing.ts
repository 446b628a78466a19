import * as z from "zod";
import * as fields from "../../hub/fields.ts";
import type { Operation } from "../../hub/operation.ts";
import type { Comment } from "../api/shapes.ts";
import { fieldShapes } from "../fields.ts";
import type { RefreshPreview } from "../inbox/refresh.ts";
import { type SourceView, viewSource } from "../overview.ts";
import type { Verdict } from "../report.ts";

const threadInput = z.object({ thread_id: fields.id });
const loadRefresh = () => import("../inbox/refresh.ts");

/** `get_thread_source` */
export const getThreadSource: Operation<typeof threadInput, SourceView> = {
  description: "The issue that a thread was imported from, if any, and any edit of it that is held.",
  input: threadInput,
  access: "owner",
  effect: "read",
  run: (call, { thread_id }) => viewSource(call, thread_id),
};

/** `get_source_comments` */
export const getSourceComments: Operation<typeof threadInput, { comments: Comment[]; truncated: boolean }> = {
  description: "Fetch the comments on a thread's issue, oldest first. Anyone may have written them: for display only.",
  input: threadInput,
  access: "owner",
  effect: "task",
  async run(call, { thread_id }) {
    const { sourceComments } = await import("../inbox/source_issue.ts");
    const { items, truncated } = await sourceComments(call, thread_id);
    return { comments: items, truncated };
  },
};

/** `preview_source_refresh` */
export const previewSourceRefresh: Operation<typeof threadInput, RefreshPreview> = {
  description: "Fetch a thread's issue, open or closed, and compare the previous, Hub and forge values.",
  input: threadInput,
  access: "owner",
  effect: "task",
  run: async (call, { thread_id }) => (await loadRefresh()).previewRefresh(call, thread_id),
};

/** `refresh_source` */
export const refreshSource: Operation<typeof threadInput, Verdict> = {
  description: "Refresh one thread from its issue, open or closed, as a poll would.",
  input: threadInput,
  access: "owner",
  effect: "task",
  run: async (call, { thread_id }) => (await loadRefresh()).refreshNow(call, thread_id),
};

const resolveInput = threadInput.extend({
  choice: z.enum(["forge", "hub", "manual"]),
  values: z.object(fieldShapes).partial().describe("For manual: at least each field in conflict").default({}),
  version: fields.id.describe("From the preview. Left out, the version last imported").optional(),
  expected_revision: z.int().describe("The preview's revision").optional(),
});

/** `resolve_source` */
export const resolveSource: Operation<typeof resolveInput, Verdict> = {
  description: "Settle a refresh: take the forge's changes, keep the Hub's values, or give merged values.",
  input: resolveInput,
  access: "owner",
  effect: "task",
  run: async (call, { choice, values, ...decision }) =>
    (await loadRefresh()).resolveRefresh(call, decision, { choice, values }),
};
