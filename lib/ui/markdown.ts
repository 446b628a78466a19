// Agents and strangers write this text. It may give emphasis, code and web links; never HTML, script or a request.
import { raw } from "hono/html";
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

/** A note, an issue's body or a comment. */
export function prose(text: string): Html {
  const task = (_: string, paragraph = "", mark: string) =>
    `<li class="${mark === " " ? "to-do" : "ticked"}">${paragraph}`;
  return raw(documents.render(text).replace(/<li>(\n<p>)?\[([ x])\] /gi, task));
}

/** A field of a thread. Only `code` and addresses are marked up, so that __init__.py and *.ts stay as typed. */
export function phrase(text: string): Html {
  return raw(phrases.renderInline(text));
}
