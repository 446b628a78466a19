import { DAY, HOUR } from "../../base/time.ts";
import { forgeOperations } from "../../forge/operations.ts";
import { type Caller, type Hub, ownCall } from "../../hub/context.ts";
import { memoryHub } from "../../hub/open_hub.ts";
import { invoker } from "../../hub/operation.ts";
import { hubOperations } from "../../hub/operations.ts";
import type { Visit } from "../visit.ts";
import backlog from "./backlog.tsv" with { type: "text" };
import { DEMO_REPOSITORY, type DemoForge, demoForge } from "./demo_forge.ts";

const AGENTS = ["claude-code", "codex", "cursor", "gemini"];

/** Sets the clock to some days ago, and gives the operations as a caller would have had them then. */
type DaysAgo = (days: number, caller?: Caller) => Visit["invoke"];

async function addBacklog(ago: DaysAgo): Promise<void> {
  for (const [index, line] of backlog.trim().split(/\r?\n/).slice(1).entries()) {
    const [days, state, project_slug, title, cue = "", goal, ...next_steps] = line.split("\t");
    const caller = { source_tool: AGENTS[index % AGENTS.length] };
    const start = { project_slug, title, goal, next_steps, force_new_thread: true };
    const { thread_id } = await ago(Number(days) + 1, caller)("upsert_progress", start);
    const invoke = ago(Number(days), caller);
    if (state === "done") await invoke("mark_done", { thread_id });
    else if (state === "paused") await invoke("pause_thread", { thread_id, next_step: cue });
    else await invoke("upsert_progress", { thread_id, [state === "blocked" ? "blocked_reason" : "resume_step"]: cue });
  }
}

async function addCurrentWork(ago: DaysAgo): Promise<void> {
  const place = { machine: "laptop", worktree: "/code/storefront", workspace_path: "/code/storefront" };
  const caller = { ...place, repo_url: DEMO_REPOSITORY, branch: "fix/checkout-session", source_tool: "claude-code" };
  const steps = [
    "Refresh the session before taking payment",
    "Cover the expired case end to end",
    "Open the pull request",
  ];
  const { thread_id } = await ago(1.1, caller)("upsert_thread", {
    title: "Keep the cart when a session expires at checkout",
    goal: "Nobody loses their cart by taking a break before paying.",
    focus: "Reproducing the empty cart",
    next_steps: ["Reproduce it with a one-minute session", ...steps],
    energy: "medium",
    links: [`${DEMO_REPOSITORY}/pulls/212`],
    content: "Support has seen this **14 times** this month, always after more than 30 minutes on the payment step.",
  });
  await ago(0.09, caller)("upsert_progress", {
    thread_id,
    focus: "Moving the cart from the session to a signed cookie",
    next_steps: steps,
    resume_step: "Open `cart/restore.ts` and make the failing test pass: the coupon is dropped on restore.",
    content: "Found the cause: the cart is keyed by session id, so a new session starts empty.\n\n" +
      "- Items and quantities now survive\n- The coupon does not yet\n\n```\nnpm test -- cart/restore\n```",
  });
  await ago(0.05)("set_reminder", { message: "Ask for a review before lunch", thread_id, due_at_iso: "tomorrow 11am" });
  await ago(0.05)("set_reminder", { message: "Renew the staging certificate" });
  const elsewhere = { machine: "laptop", worktree: "/code/billing-api", workspace_path: "/code/billing-api" };
  await ago(0, elsewhere)("report_dropped_work", {
    id: "demo",
    files: ["src/webhooks/retry.ts", "src/webhooks/queue.ts"],
    changed_ms_ago: 9 * HOUR,
    branch: "retry-backoff",
    source_tool: "codex",
  });
}

function handoff(focus: string, resume: string): string {
  return `## Goal\nEvery order email renders well on a phone.\n\n## Focus\n${focus}\n\n` +
    `## Next\n- [ ] Check the receipt in dark mode\n- [ ] Add a plain-text part\n\n## Resume\n${resume}`;
}

/** Leaves one thread in Source conflict, one edit held for review, and one author skipped. */
async function addInbox(ago: DaysAgo, forge: DemoForge): Promise<void> {
  const title = "[ADHD] Make order emails responsive";
  const invoke = ago(3);
  await invoke("add_inbox_repository", { repo: DEMO_REPOSITORY, token: "made-up" });
  await invoke("set_inbox_settings", { inbox_authors: "alice" });
  forge.write(
    208,
    "alice",
    title,
    handoff("The order confirmation", "Open `emails/order.mjml` and stack the columns."),
  );
  const thread_id = (await invoke("import_inbox", {})).issues[0]!.thread_id!;
  await ago(2)("edit_thread", {
    thread_id,
    resume_step: "Send the confirmation to a real phone and check the totals.",
  });
  forge.comment(208, "bob", "Outlook ignores `max-width`, so the wrapper table has to stay.");
  ago(1.5);
  forge.write(208, "alice", title, handoff("The shipping notice", "Port the new layout to `emails/shipped.mjml`."));
  await invoke("import_inbox", {});
  forge.share();
  forge.write(214, "carol", "[ADHD] Add a size guide", "## Goal\nFewer returns of shoes.");
  for (const days of [1, 0.9]) {
    ago(days);
    forge.write(215, "alice", "[ADHD] Trim the checkout bundle", "## Goal\nCheckout loads under 150 KB of script.");
  }
  await ago(0.002)("import_inbox", {});
}

/** A Hub in memory with two months of made-up work. It reads no setting, writes no file and reaches no forge. */
export async function demoHub(clock: () => Date = () => new Date()): Promise<Hub> {
  let daysAgo = 0;
  const now = () => new Date(clock().getTime() - daysAgo * DAY);
  const forge = demoForge(now);
  const hub = { ...memoryHub(now), fetch: forge.fetch };
  const ago: DaysAgo = (days, caller = {}) => {
    daysAgo = days;
    return invoker({ ...hubOperations, ...forgeOperations }, { ...ownCall(hub), caller });
  };
  await ago(60)("upsert_project", { repo_url: DEMO_REPOSITORY });
  await addBacklog(ago);
  await addCurrentWork(ago);
  await addInbox(ago, forge);
  await ago(12)("create_token", { name: "work-laptop" });
  daysAgo = 0;
  return hub;
}
