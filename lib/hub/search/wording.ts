import { fold, writtenWords } from "./terms.ts";

const ARTICLES = new Set(["a", "an", "the"]);
/** Signs that change what a title means. */
const SIGNS = /(?<=\w)(?:\+\+|#)|[<>!]=|[<>=≤≥≠]/g;

/** Only the plainest endings go. A full stemmer would make "author" of "authorization". */
function uninflected(word: string): string {
  return word.replace(/(?<=[a-z]{3})(?:(?<=ss|x|ch|sh)es|(?<![su])s|ed|ing)$/, "");
}

/**
 * What two titles share when they clearly say the same: the same words in the same order, whatever the case,
 * punctuation, articles and endings. "JSON to YAML" is not "YAML to JSON", and C++ is not C#.
 */
export function wordingOf(text: string): string {
  const words = writtenWords(text).length
    ? writtenWords(text.replace(SIGNS, (sign) => ` sign${[...sign].map((one) => one.charCodeAt(0)).join("")} `)).map(
      fold,
    )
    : [];
  // A last "a" is a name, as in "Try plan A".
  return words.filter((word, at) => !ARTICLES.has(word) || at === words.length - 1).map(uninflected).join(" ");
}
