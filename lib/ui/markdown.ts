// Agents and strangers write this text. It may give emphasis, code and web links; never HTML, script or a request.
import { html, raw } from "hono/html";
import MarkdownIt from "markdown-it";
import type { Html } from "./visit.ts";

function inert(markdown: InstanceType<typeof MarkdownIt>): typeof markdown {
  const { rules } = markdown.renderer;
  const { escapeHtml } = markdown.utils;
  const anchor = (address: unknown) => `<a href="${escapeHtml(String(address))}" rel="noreferrer">`;
  markdown.set({ html: false, linkify: true, breaks: true });
  markdown.validateLink = (address) => /^https?:\/\//i.test(address);
  // Otherwise main.py and README.md would be taken for web sites.
  markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  rules.link_open = (tokens, at) => anchor(tokens[at]!.attrGet("href"));
  rules.image = (tokens, at) =>
    `${anchor(tokens[at]!.attrGet("src"))}Image: ${escapeHtml(tokens[at]!.content || "not loaded")}</a>`;
  // A note's headings are no part of the page's outline.
  rules.heading_open = () => '<p class="heading">';
  rules.heading_close = () => "</p>";
  // Alignment comes as an inline style, which the Content-Security-Policy refuses.
  rules.th_open = () => "<th>";
  rules.td_open = () => "<td>";
  return markdown;
}

const documents = inert(new MarkdownIt());
const phrases = inert(new MarkdownIt("zero").enable(["backticks", "linkify", "newline"]));

const MOST_CELLS = 5_000;

/** At most how many table cells a text gives. Markdown fills each short row up to the width of the rule above it. */
function cellsIn(text: string): number {
  let [cells, columns] = [0, 0];
  for (const line of text.split(/\r\n?|\n/)) {
    if (/^[ \t]*$/.test(line)) columns = 0;
    else if (line.includes("|") && /^[\s>|:-]+$/.test(line)) columns = Math.max(columns, line.split(/-+/).length - 1);
    cells += columns;
  }
  return cells;
}

/** A note, an issue's body or a comment. One whose tables would be slow to build is shown as typed. */
export function prose(text: string): Html {
  if (cellsIn(text) > Math.min(MOST_CELLS, text.length)) return html`<pre class="verbatim">${text}</pre>`;
  const task = (_: string, paragraph = "", mark: string) =>
    `<li class="${mark === " " ? "to-do" : "ticked"}">${paragraph}`;
  return raw(documents.render(text).replace(/<li>(\n<p>)?\[([ x])\] /gi, task));
}

/** A field of a thread. Only `code` and addresses are marked up, so that __init__.py and *.ts stay as typed. */
export function phrase(text: string): Html {
  return raw(phrases.renderInline(text));
}
