import { stem } from "./terms.ts";

const STOP_WORDS = new Set(
  `a about after again all also am an and any are as at be been before being but by can could d did didn do does doesn
  don for from had has have he her here his how i if in into is isn it its just ll m me my of on or our re s she should
  so some such t than that the their them then there these they this those to too us ve very was we were what when where
  which while who why will with won would you your`.split(/\s+/),
);

/** What people say around any task. */
const FILLER = `add fix make get need want try let look like help please take keep still way thing new use work finish
  figure out up off not no never only every each instead without between really lot kind sort something stuff issue bug
  problem implement support create write set go put give now back other one more continue seem able properly around much many lot lots
  shouldn wouldn couldn aren wasn hasn haven someone people sure actually currently doing done got going say tell see via
  per over through because since until when whenever lets both same own proper good better well bit`;

let dullTerms: Set<string> | undefined;

/** Whether a folded word is English grammar, which says nothing about the work. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** Whether a stem is grammar or filler, and so no sign that two tasks are the same. */
export function isDull(term: string): boolean {
  return (dullTerms ??= new Set([...STOP_WORDS, ...FILLER.split(/\s+/)].map(stem))).has(term);
}
