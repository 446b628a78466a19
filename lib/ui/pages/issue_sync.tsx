import type { Child } from "hono/jsx";
import type { RepositoryView, SettingsView } from "../../forge/overview.ts";
import { Form, Labelled, Press, Save, SaveOrCancel, Select } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { LastImport, Waiting } from "../parts/inbox_status.tsx";
import { ForGood, Item, Panel, settingsPage } from "../parts/settings_page.tsx";
import { ISSUE_SYNC } from "../paths.ts";
import type { Html, View } from "../visit.ts";

const PROVIDERS = [["", "Tell from the address"], ["github", "GitHub or GitHub Enterprise"], [
  "gitea",
  "Gitea or Forgejo",
]];

const SWITCHES = {
  board_enabled: ["Board and issues", "Let the Hub talk to your forges."],
  inbox_enabled: ["Import agent issues", "Turn issues titled [ADHD] into threads."],
  close_imported: ["Close issues once imported", "They get the label adhd-hub-synced, and are never deleted."],
  status_mirror: ["Mirror status to the issue", "One comment, which the Hub keeps up to date."],
} as const;

function Switch({ name, settings }: { name: keyof typeof SWITCHES; settings: SettingsView }): Html {
  const [label, about] = SWITCHES[name];
  const variable = settings.locked[name];
  return (
    <label class="switch">
      <span>
        {label}
        <span class="hint">{variable ? `${variable} sets this.` : about}</span>
      </span>
      <input type="checkbox" role="switch" name={name} checked={settings[name]} disabled={Boolean(variable)} />
    </label>
  );
}

function Repository({ repo, url, provider, has_token, from_environment }: RepositoryView): Html {
  const about = `${provider === "github" ? "GitHub" : "Gitea"} at ${new URL(url).host}${has_token ? "" : ", no token"}`;
  return (
    <div data-key={url}>
      <Item name={repo} about={from_environment ? `${about}, set by the environment` : about}>
        <Press action={`${ISSUE_SYNC}/test`} values={{ repo: url }} class="button small">Test connection</Press>
        {!from_environment && (
          <ForGood label="Remove" warning="Its threads stay. Its token is erased, so adding it again needs one.">
            <Press action={`${ISSUE_SYNC}/remove`} values={{ repo: url }}>Remove {repo}</Press>
          </ForGood>
        )}
      </Item>
    </div>
  );
}

function AddRepository({ children }: { children?: Child }): Html {
  return (
    <Form action={`${ISSUE_SYNC}/add`}>
      <Labelled label="Repository address">
        <input name="repo" placeholder="https://github.com/you/project" autocapitalize="off" required />
      </Labelled>
      <div class="pair">
        <Labelled label="Access token" hint="It must read issues, and write them to close or mirror.">
          <input name="token" type="password" autocomplete="new-password" />
        </Labelled>
        <Labelled label="Forge">
          <Select name="provider" options={PROVIDERS} chosen="" />
        </Labelled>
      </div>
      {children}
    </Form>
  );
}

function Rules({ settings }: { settings: SettingsView }): Html {
  const { inbox_authors, locked, has_webhook_secret } = settings;
  const authorsHint = locked.inbox_authors
    ? `${locked.inbox_authors} sets this.`
    : "Logins, with commas. Only their issues are imported; with none, nothing is.";
  return (
    <Form action={ISSUE_SYNC} draft="issue-sync">
      <Switch name="board_enabled" settings={settings} />
      <Switch name="inbox_enabled" settings={settings} />
      <details class="advanced" open={!inbox_authors.length}>
        <summary>
          <Icon name="chevron" />Advanced
        </summary>
        <div class="stack">
          <Labelled label="Inbox authors" hint={authorsHint}>
            <input
              name="inbox_authors"
              value={inbox_authors.join(", ")}
              placeholder="your-login, claude[bot]"
              autocapitalize="off"
              disabled={Boolean(locked.inbox_authors)}
            />
          </Labelled>
          <Switch name="close_imported" settings={settings} />
          <Switch name="status_mirror" settings={settings} />
          <Labelled
            label="Webhook secret"
            hint={has_webhook_secret
              ? "Leave it empty to keep the saved one."
              : "Optional. A signed webhook imports at once."}
          >
            <input name="webhook_secret" type="password" autocomplete="new-password" />
          </Labelled>
          {has_webhook_secret && (
            <label class="switch">
              <span>Erase the webhook secret</span>
              <input type="checkbox" role="switch" name="webhooks_off" />
            </label>
          )}
        </div>
      </details>
      <Save />
    </Form>
  );
}

/** Settings: Issue sync. */
export const issueSyncView: View = async ({ invoke, now }) => {
  const settings = await invoke("get_inbox_settings", {});
  const { repositories } = await invoke("list_inbox_repositories", {});
  const status = await invoke("inbox_status", {});
  return settingsPage(
    "Issue sync",
    <>
      <Panel title="Repositories" about="A cloud agent that cannot reach the Hub leaves its place in an issue there.">
        {repositories.map((repository) => <Repository {...repository} />)}
        {repositories.length
          ? (
            <details class="fold">
              <summary class="button small">
                <Icon name="plus" />Add a repository
              </summary>
              <AddRepository>
                <SaveOrCancel save="Add repository" />
              </AddRepository>
            </details>
          )
          : (
            <AddRepository>
              <Save label="Add repository" />
            </AddRepository>
          )}
      </Panel>
      <Panel title="Issue sync">
        <Rules settings={settings} />
      </Panel>
      {repositories.length > 0 && <LastImport status={status} now={now} />}
      <Waiting status={status} now={now} />
    </>,
  );
};
