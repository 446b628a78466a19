import SKILL from "../../skills/adhd-hub-session/SKILL.md" with { type: "text" };
import { block, findBlock, type Markers } from "./patches/block.ts";
import { type Patch, wholeFile } from "./patches/patch.ts";

const MARKERS: Markers = ["<!-- adhd-hub:project-agent:start -->", "<!-- adhd-hub:project-agent:end -->"];

/** The skill's file, from a folder of skills. */
export const SKILL_PATH = "adhd-hub-session/SKILL.md";

/** The whole skill. */
export const skill: Patch = wholeFile(SKILL);

const opening = findBlock(SKILL, MARKERS);

/** The block in AGENTS.md, which is the skill's own opening section. */
export const instructions: Patch = block(
  MARKERS,
  SKILL.slice(opening?.start, opening?.end).split("\n").slice(1, -2).join("\n"),
);

/** The line that makes an agent with a file of its own read AGENTS.md too. A link to AGENTS.md needs none. */
export const instructionsImport: Patch = block(
  ["<!-- adhd-hub:import:start -->", "<!-- adhd-hub:import:end -->"],
  "@AGENTS.md",
  (text) => text.includes(MARKERS[0]) || /(?:^|\s)@(?:\.\/)?AGENTS\.md(?:\s|$)/.test(text),
);
