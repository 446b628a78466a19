import { age } from "../../base/time.ts";
import { Copyable, Form, Labelled, Press } from "../parts/controls.tsx";
import { ForGood, Item, Panel, settingsPage } from "../parts/settings_page.tsx";
import type { Page, View, Visit } from "../visit.ts";

/** Settings: agent tokens. */
export const tokensView: View = async ({ invoke, now }) => {
  const { items } = await invoke("list_tokens", {});
  return settingsPage(
    "Agent tokens",
    <Panel
      title="Agent tokens"
      about="Give each machine its own. It can work on threads, but cannot change settings, export or erase."
    >
      {items.map(({ name, created_at }) => (
        <div data-key={name}>
          <Item name={name} about={`Created ${age(created_at, now)}`}>
            <ForGood label="Revoke" warning="Agents with this token lose access at once. It cannot be brought back.">
              <Press action="/ui/settings/tokens/revoke" values={{ name }}>Revoke {name}</Press>
            </ForGood>
          </Item>
        </div>
      ))}
      <Form action="/ui/settings/tokens" draft="token" class="inline">
        <Labelled label="Name of a new token">
          <input name="name" placeholder="home-desktop" required />
        </Labelled>
        <button type="submit" class="button">Create token</button>
      </Form>
    </Panel>,
  );
};

/** Shows a new token, which cannot be read again. */
export function newTokenPage({ origin }: Visit, { name, token }: { name: string; token: string }): Page {
  const page = settingsPage(
    "Agent tokens",
    <Panel title={`The token for ${name}`} about="Copy it now. It is shown only this once.">
      <div class="stack">
        <Copyable text={token} />
        <p class="hint">On that machine, run this and paste the token when asked:</p>
        <Copyable text={`adhd-hub connect ${origin}`} />
        <div class="buttons">
          <a class="button" href="/ui/settings/tokens">I have copied it</a>
        </div>
      </div>
    </Panel>,
  );
  return { ...page, live: undefined };
}
