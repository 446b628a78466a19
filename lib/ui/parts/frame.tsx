import { html } from "hono/html";
import { ASSET_FOLDER, ASSETS } from "../assets.ts";
import { phrase } from "../markdown.ts";
import type { Html, Notice, Page, Section } from "../visit.ts";
import { Press } from "./controls.tsx";
import { Icon } from "./icon.tsx";
import { Shortcuts } from "./shortcuts.tsx";

/** A notice up to this long can be read at a glance. */
const FLEETING_CHARACTERS = 40;

const SECTIONS: [Section, label: string, path: string][] = [
  ["now", "Now", "/ui/"],
  ["work", "My work", "/ui/work"],
  ["progress", "Progress", "/ui/progress"],
  ["settings", "Settings", "/ui/settings"],
];

/** The product's mark and name. */
export function Brand(): Html {
  return (
    <p class="brand">
      <img src={`${ASSET_FOLDER}/icon.svg`} alt="" width="22" height="22" />adhd-hub
    </p>
  );
}

function Navigation({ current }: { current: Section }): Html {
  return (
    <nav class="sidebar" aria-label="Main">
      <a class="skip button" href="#main">Skip to the content</a>
      <Brand />
      {SECTIONS.map(([section, label, path], index) => (
        <a class="place" href={path} aria-current={section === current ? "page" : undefined} data-shortcut={index + 1}>
          <Icon name={section} />
          {label}
        </a>
      ))}
      <Shortcuts />
    </nav>
  );
}

function Toast({ say, undo }: Notice): Html {
  return (
    <div class={undo || say.length > FLEETING_CHARACTERS ? "toast" : "toast fleeting"}>
      <span>{phrase(say)}</span>
      {undo && <Press {...undo} class="button small" shortcut="u">Undo</Press>}
      <button type="button" class="button small scripted" aria-label="Close this message" data-close>
        <Icon name="close" />
      </button>
    </div>
  );
}

/** A whole document: a page in the frame. `mark` stands for the data that the page shows. */
export function documentOf(page: Page, { mark, notice }: { mark?: string; notice?: Notice } = {}): Html {
  const modules = [...ASSETS.keys()].filter((name) => name.endsWith(".js"));
  const document = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover" />
        <meta name="color-scheme" content="light dark" />
        <title>{page.title} · adhd-hub</title>
        <link rel="icon" href={`${ASSET_FOLDER}/icon.svg`} />
        <link rel="stylesheet" href={`${ASSET_FOLDER}/style.css`} />
        {modules.map((name) => <link rel="modulepreload" href={`${ASSET_FOLDER}/${name}`} />)}
        <script type="module" src={`${ASSET_FOLDER}/main.js`}></script>
      </head>
      <body class={page.section ? "framed" : "alone"}>
        {page.section && <Navigation current={page.section} />}
        <main id="main" tabindex={-1} data-live={page.live} data-mark={mark}>{page.body}</main>
        <div class="messages" role="status">
          <div id="standing"></div>
          <div id="notice">{notice && <Toast {...notice} />}</div>
        </div>
      </body>
    </html>
  );
  return html`<!DOCTYPE html>${document}`;
}
