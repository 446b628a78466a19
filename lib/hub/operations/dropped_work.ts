import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { isoAfter, MINUTE } from "../../base/time.ts";
import { placeOf } from "../context.ts";
import * as fields from "../fields.ts";
import type { Operation } from "../operation.ts";
import { ensureProject } from "../project_identity.ts";

const reportInput = z.object({
  id: fields.filledText(255).describe("The same for each report about one session"),
  files: z.array(fields.path).max(1_000),
  changed_ms_ago: z.number().min(0).max(1e12),
  worktree: fields.path.optional(),
  branch: fields.name.optional(),
  source_tool: fields.name.default(""),
});

/** `report_dropped_work` */
export const reportDroppedWork: Operation<typeof reportInput, { id: string }> = {
  description: "Record the names of files that a session changed after its last checkpoint.",
  input: reportInput,
  access: "agent",
  effect: "write",
  run(call, { id, files, changed_ms_ago, source_tool, ...place }) {
    const changed_at = isoAfter(call.now(), -changed_ms_ago);
    // A repeat leaves a dismissal standing. Its time differs a little, since it is sent as an age.
    call.store.run("DELETE FROM dropped_work WHERE id = ? AND changed_at < ?", id, isoAfter(changed_at, -MINUTE));
    call.store.insert("dropped_work", {
      id,
      project_slug: ensureProject(call, {}).slug,
      source_tool,
      ...placeOf({ ...call.caller, ...place }),
      changed_at,
      files: JSON.stringify(files),
    }, "ON CONFLICT DO NOTHING");
    return { id };
  },
};

const dismissInput = z.object({ id: fields.filledText(255), dismissed: z.boolean().default(true) });

/** `dismiss_dropped_work` */
export const dismissDroppedWork: Operation<typeof dismissInput, { id: string }> = {
  description: "Stop showing a piece of dropped work, or show it again.",
  input: dismissInput,
  access: "agent",
  effect: "write",
  run(call, { id, dismissed }) {
    const found = call.store.run(
      "UPDATE dropped_work SET cleared_at = ? WHERE id = ?",
      dismissed ? call.now().toISOString() : null,
      id,
    );
    if (!found) throw new Failure("not_found", `Cannot find the dropped work "${id}". \`adhd-hub now\` shows its id.`);
    return { id };
  },
};
