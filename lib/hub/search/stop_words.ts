const STOP_WORDS = new Set(
  `a about after again all also am an and any are as at be been before being but by can could d did didn do does doesn
  don for from had has have he her here his how i if in into is isn it its just ll m me my of on or our re s she should
  so some such t than that the their them then there these they this those to too us ve very was we were what when where
  which while who why will with won would you your`.split(/\s+/),
);

/** Whether a folded word is English grammar, which says nothing about the work. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}
