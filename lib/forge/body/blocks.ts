import MarkdownIt, { type Token } from "markdown-it";

// Only the block structure matters here, and nothing is rendered. HTML is on so that comments are seen as comments.
const markdown = new MarkdownIt("commonmark", { maxNesting: 100 }).disable(["inline", "text_join", "reference"]);

/** A token of the block structure. */
export type Block = Token;

/** The block structure of Markdown text. */
export function blocksOf(text: string): Block[] {
  return markdown.parse(text, {});
}

/** The first line of a block, and the line after its last. */
export function spanOf(block: Block): [start: number, end: number] {
  return block.map ?? [0, 0];
}

/** Whether a block is code, where nothing has any meaning. */
export function isCode(block: Block): boolean {
  return block.type === "fence" || block.type === "code_block";
}
