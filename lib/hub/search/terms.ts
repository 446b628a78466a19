// Text becomes search terms here and nowhere else, so the index and every query agree.
import { stemmer } from "stemmer";

/** Longer words are hashes or blobs, and their start identifies them. */
const LONGEST_WORD = 40;
/** Scripts that put no spaces between words, or (Korean) none before particles. */
const UNSPACED = String
  .raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const ASCII = /^[\t-~]*$/;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

let patterns: { word: RegExp; unspaced: RegExp } | undefined;

/** Compiled on first use: classes this large cost a command more than its whole query. */
function unicodePatterns(): NonNullable<typeof patterns> {
  return patterns ??= {
    word: new RegExp(String.raw`[${UNSPACED}]+|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+|\p{Emoji_Presentation}`, "gv"),
    unspaced: new RegExp(`^[${UNSPACED}]`, "u"),
  };
}

/** Normalising takes quadratic time in a run of combining marks. Unicode's own stream-safe form stops at 30. */
function normalized(text: string, form: "NFKC" | "NFKD"): string {
  return text.replace(/(\p{Grapheme_Extend}{30})\p{Grapheme_Extend}+/gu, "$1").normalize(form);
}

/** Text without case or accents. */
export function fold(text: string): string {
  if (ASCII.test(text)) return text.toLowerCase();
  return normalized(text, "NFKD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "").normalize("NFC")
    .toLowerCase()
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** The words of a text as written. A run of an unspaced script is one word. */
export function writtenWords(text: string): string[] {
  return (ASCII.test(text) ? text.match(/[a-z\d]+/gi) : normalized(text, "NFKC").match(unicodePatterns().word)) ?? [];
}

/** Whether a word is a run of Chinese, Japanese or another unspaced script. */
export function isUnspaced(word: string): boolean {
  return word.charCodeAt(0) >= 0xe00 && unicodePatterns().unspaced.test(word);
}

/** Each pair of neighbouring characters in an unspaced run, or its only character. */
export function characterPairs(run: string): string[] {
  const characters = [...fold(run)];
  return characters.length < 2 ? characters : characters.slice(1).map((character, at) => characters[at] + character);
}

/** A written word as it is indexed. */
export function plainWord(word: string): string {
  const folded = fold(word);
  return ASCII.test(folded)
    ? folded.replace(/[^a-z\d]/g, "").slice(0, LONGEST_WORD)
    : writtenWords(folded).join("").slice(0, LONGEST_WORD).toWellFormed();
}

/** The parts of a camelCase name; none for another word. */
export function camelParts(word: string): string[] {
  if (!/[a-z][A-Z]|[A-Z]{2}[a-z]{2}/.test(word)) return [];
  return word.split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/).map(plainWord);
}

/** The English stem of a plain word. Other words stay as they are. */
export function stem(word: string): string {
  if (!/^[a-z]{3,}$/.test(word)) return word;
  // British spellings meet American ones.
  return stemmer(
    word.replace(/(?<=...[iy])s(?=(?:e[drs]?|ing|ations?)$)/, "z").replace(/(?<=...)our(?=(?:s|ed|ing|ites?)?$)/, "or"),
  );
}

/** Phrases that are also written as one word ("logging in", login) or by their initials. */
const PHRASES =
  /\b(?:(sign|log|time|roll|back|set|clean|start|shut)(?:s|g?ed|g?ing)?[ -](in|out|up|back|down)|out.of.memory|right.to.left|over.the.air|write.ahead.log|dead.letter.queue|single.sign.on|server.side.render(?:ing|ed)|daylight.savings?.time|continuous.integration|command.line.interface|pull.requests?)\b/gi;

/** The plain words of a text, in order, with the parts of camelCase names and the pairs of unspaced runs. */
export function plainWords(text: string): string[] {
  const joined = [...text.matchAll(PHRASES)].map(([phrase, verb, particle]) =>
    (verb ? verb + particle : phrase.replace(/\B\w+|\W/g, "")).toLowerCase()
  );
  return [...writtenWords(text), ...joined].flatMap((word) =>
    isUnspaced(word) ? characterPairs(word) : [plainWord(word), ...camelParts(word)]
  ).filter(Boolean);
}

/** The terms that find a text with these plain words. One character of an unspaced run finds it too. */
export function termsOf(words: Iterable<string>): Set<string> {
  const terms = new Set<string>();
  for (const word of words) {
    terms.add(stem(word));
    if (isUnspaced(word)) { for (const character of word) terms.add(character); }
  }
  return terms;
}
