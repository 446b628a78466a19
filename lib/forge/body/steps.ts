import { oneLine } from "../../base/text.ts";
import { blocksOf, isCode } from "./blocks.ts";

interface Item {
  text: string;
  /** The plain bullets under it. */
  details: string[];
  box: "open" | "ticked" | undefined;
  empty: boolean;
}

const CHECKBOX = /^\[([ xX])\](?:\s+|$)/;
/** What people type for a bullet, and Markdown does not take for one. */
const LOOSE_BULLET = /^(?:• *|-?(?=\[[ xX]\] ))/gm;
/** A line that starts in lower case is taken to be wrapped from the one above. */
const NEW_LINE = /\n(?! *\p{Ll})/u;

function textOf({ text, details }: Item): string {
  const own = oneLine(text);
  return own && details.length ? `${own.replace(/:$/, "")}: ${details.join("; ")}` : own || details.join("; ");
}

/**
 * The steps of a Next section that are still to do. A nested checkbox is a step of its own, and a nested bullet is a
 * detail of its parent. Without a list, each line is a step.
 */
export function stepsOf(section: string): string[] {
  const steps: Item[] = [];
  const lines: string[][] = [];
  const open: Item[] = [];
  const blocks = blocksOf(section.replace(LOOSE_BULLET, "- "));
  for (const [index, block] of blocks.entries()) {
    const item = open.at(-1);
    if (block.type === "list_item_open") {
      open.push({ text: "", details: [], box: undefined, empty: true });
      if (!item) steps.push(...open);
    } else if (block.type === "list_item_close") {
      open.pop();
      if (item && !item.box && textOf(item)) open.at(-1)?.details.push(textOf(item));
    } else if (block.type === "inline" || isCode(block)) {
      if (!item) {
        const isHeading = blocks[index - 1]?.markup.startsWith("#") && !isCode(block);
        if (!isHeading) lines.push(isCode(block) ? [block.content] : block.content.split(NEW_LINE));
        continue;
      }
      const [box = "", mark] = (item.empty && !isCode(block) && CHECKBOX.exec(block.content)) || [];
      if (mark) item.box = mark === " " ? "open" : "ticked";
      if (mark && open.length > 1) steps.push(item);
      item.text += ` ${block.content.slice(box.length)}`;
      item.empty = false;
    }
  }
  return (steps.length ? steps.filter(({ box }) => box !== "ticked").map(textOf) : lines.flat().map(oneLine)).filter(
    Boolean,
  );
}
