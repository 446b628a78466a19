import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { MINUTE } from "../../base/time.ts";
import type { Role } from "../context.ts";
import * as fields from "../fields.ts";
import type { Operation } from "../operation.ts";

// Loaded on use: node:crypto would add its start-up time to every command.
const credentials = () => import("../credentials.ts");

const named = z.object({ name: fields.filledText(100) });

/** `create_token` */
export const createToken: Operation<typeof named, { name: string; token: string }> = {
  description: "Make an agent token, which can do thread work only. It is shown this once.",
  input: named,
  access: "owner",
  effect: "task",
  route: "POST /api/tokens",
  async run(call, { name }) {
    const { issueCredential } = await credentials();
    return call.store.transaction(() => {
      if (call.store.get("SELECT 1 FROM credentials WHERE kind = 'agent' AND name = ?", name)) {
        throw new Failure(
          "conflict",
          `Cannot create the token "${name}": that name is taken. Choose another, or revoke it first.`,
        );
      }
      return { name, token: issueCredential(call, "agent", name) };
    });
  },
};

/** `list_tokens` */
export const listTokens: Operation<typeof fields.nothing, { items: { name: string; created_at: string }[] }> = {
  description: "List the names of the agent tokens.",
  input: fields.nothing,
  access: "owner",
  effect: "read",
  route: "GET /api/tokens",
  run: ({ store }) => ({
    items: store.all("SELECT name, created_at FROM credentials WHERE kind = 'agent' ORDER BY name"),
  }),
};

/** `revoke_token` */
export const revokeToken: Operation<typeof named, { name: string }> = {
  description: "End an agent token at once.",
  input: named,
  access: "owner",
  effect: "write",
  run({ store }, { name }) {
    if (store.run("DELETE FROM credentials WHERE kind = 'agent' AND name = ?", name)) return { name };
    throw new Failure("not_found", `Cannot find the token "${name}". \`adhd-hub token list\` shows them.`);
  },
};

/** `create_sign_in_code` */
export const createSignInCode: Operation<typeof fields.nothing, { code: string }> = {
  description: "Make a code that signs one browser in to the dashboard, within ten minutes.",
  input: fields.nothing,
  access: "owner",
  effect: "task",
  run: async (call) => ({ code: (await credentials()).issueCredential(call, "sign_in", "", 10 * MINUTE) }),
};

/** `who_am_i` */
export const whoAmI: Operation<typeof fields.nothing, { role: Role }> = {
  description: "Check a token: says whether it is the owner's or an agent's.",
  input: fields.nothing,
  access: "agent",
  effect: "read",
  run: ({ role }) => ({ role }),
};
