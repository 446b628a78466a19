import { sha256 } from "../base/sha256.ts";
import drafts from "./browser/drafts.js" with { type: "text" };
import forms from "./browser/forms.js" with { type: "text" };
import keys from "./browser/keys.js" with { type: "text" };
import live from "./browser/live.js" with { type: "text" };
import main from "./browser/main.js" with { type: "text" };
import morph from "./browser/morph.js" with { type: "text" };
import icon from "./icon.svg" with { type: "text" };
import base from "./styles/base.css" with { type: "text" };
import continuity from "./styles/continuity.css" with { type: "text" };
import controls from "./styles/controls.css" with { type: "text" };
import fields from "./styles/fields.css" with { type: "text" };
import frame from "./styles/frame.css" with { type: "text" };
import lists from "./styles/lists.css" with { type: "text" };
import messages from "./styles/messages.css" with { type: "text" };
import pages from "./styles/pages.css" with { type: "text" };
import rail from "./styles/rail.css" with { type: "text" };
import thread from "./styles/thread.css" with { type: "text" };
import timeline from "./styles/timeline.css" with { type: "text" };

const styles = [base, frame, messages, controls, fields, rail, lists, thread, continuity, timeline, pages];
const scripts = Object.entries({ main, drafts, forms, keys, live, morph });

/** The files that pages load, by name. */
export const ASSETS: ReadonlyMap<string, { type: string; text: string }> = new Map([
  ["style.css", { type: "text/css", text: styles.join("") }],
  ["icon.svg", { type: "image/svg+xml", text: icon }],
  ...scripts.map(([name, text]) => [`${name}.js`, { type: "text/javascript", text }] as const),
]);

/** Where they are served. It changes with their text, so a browser may keep them for good. */
export const ASSET_FOLDER = `/ui/assets/${sha256(JSON.stringify([...ASSETS])).slice(0, 10)}`;
