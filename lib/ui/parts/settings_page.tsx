import type { Child } from "hono/jsx";
import { randomId } from "../../base/ids.ts";
import { ISSUE_SYNC } from "../paths.ts";
import type { Html, Page } from "../visit.ts";
import { Tabs } from "./layout.tsx";

const PATHS = {
  "General": "/ui/settings",
  "Issue sync": ISSUE_SYNC,
  "Agent tokens": "/ui/settings/tokens",
  "Nudges": "/ui/settings/nudges",
};

/** One of the pages of Settings. */
export function settingsPage(title: keyof typeof PATHS, content: Html): Page {
  const tabs = Object.entries(PATHS).map(([label, href]) => ({ label, href, current: label === title }));
  const body = (
    <div class="narrow">
      <header class="page-heading">
        <h1>Settings</h1>
      </header>
      <Tabs label="Settings" tabs={tabs} />
      {content}
    </div>
  );
  return { title, section: "settings", live: PATHS[title], body };
}

/** A card of settings, under a heading and a line that says what it is for. */
export function Panel({ title, about, children }: { title: string; about?: Child; children?: Child }): Html {
  return (
    <section class="panel" data-key={title}>
      <h2>{title}</h2>
      {about && <p class="hint">{about}</p>}
      <div class="card">{children}</div>
    </section>
  );
}

/** A row of a card: what it is on the left, and its buttons on the right. */
export function Item({ name, about, children }: { name: Child; about?: Child; children?: Child }): Html {
  return (
    <div class="item">
      <div>
        <p class="item-name">{name}</p>
        {about && <p class="hint">{about}</p>}
      </div>
      <div class="buttons">{children}</div>
    </div>
  );
}

/** A button for what cannot be undone. It opens a small card that says so first. */
export function ForGood({ label, warning, children }: { label: string; warning: string; children?: Child }): Html {
  const id = randomId(10);
  return (
    <>
      <button type="button" class="button quiet small" popovertarget={id}>{label}</button>
      <div id={id} class="card menu for-good" popover="auto">
        <p>{warning}</p>
        {children}
      </div>
    </>
  );
}
