// Misspelt words, put right where they are close to a word that is expected.

import { closest, distance } from "fastest-levenshtein";
import { groupBy, memoize } from "../core/collections.js";
import { wordKeys } from "./words.js";

const WORD = /(?<![\p{L}'’])[A-Za-z]{5,24}(?![\p{L}'’])/gu;
/** The most edits for each letter of the expected word. */
const MOST_EDITS = 1 / 3;

/** A word that `isWord` doesn't know becomes the closest word of `expected` with its first letter, if one is close. */
export function createRespeller(
  expected: readonly string[],
  isWord: (word: string) => boolean,
): (text: string) => string {
  const words = new Set(expected.flatMap(wordKeys));
  const byInitial = groupBy([...words].filter(isWord).sort(), (word) => word[0]);
  const respell = memoize((typed: string): string => {
    const word = typed.toLowerCase();
    const others = byInitial.get(word[0]);
    if (!others || words.has(word) || isWord(word) || isWord(typed)) return typed;
    const meant = closest(word, others);
    return distance(word, meant) <= MOST_EDITS * meant.length ? typed[0] + meant.slice(1) : typed;
  });
  return (text) => text.replace(WORD, (typed) => respell(typed));
}
