import type { TextSpan } from "./spans.js";

export interface Word extends TextSpan {
  /** In lower case and with plain apostrophes, for looking up in word lists. */
  key: string;
}

const CJK = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー`;
const SOUTH_EAST_ASIAN = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const SPACED = String.raw`(?![${CJK}${SOUTH_EAST_ASIAN}])[\p{L}\p{N}]\p{M}{0,4}`;

// Scripts without spaces are cut at their average word length. A dictionary (Intl.Segmenter) would be more exact, but
// its answers change with the ICU version. Every repeat is bounded, so an endless "word" counts as many.
const WORD = new RegExp(
  [
    `[${CJK}]{1,2}`,
    String.raw`(?:[${SOUTH_EAST_ASIAN}]\p{M}{0,4}){1,4}`,
    String.raw`${SPACED}(?:(?:['’-]|(?<=\d)[.,:](?=\d))?${SPACED}){0,63}`,
  ].join("|"),
  "gu",
);

/** The same for plain English, several times faster. */
const PLAIN_WORD = /[A-Za-z\d](?:(?:['’-]|(?<=\d)[.,:](?=\d))?[A-Za-z\d]){0,63}/g;

const wordPattern = (text: string): RegExp => (/[^\s -~‘’“”–—…]/.test(text) ? WORD : PLAIN_WORD);
const keyOf = (word: string): string => (word.includes("’") ? word.replaceAll("’", "'") : word).toLowerCase();

/** The words of a text. "Don't", "I-35" and "1,500" are one each; punctuation and emoji are none. */
export function findWords(text: string): Word[] {
  return Array.from(text.matchAll(wordPattern(text)), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    key: keyOf(word),
  }));
}

export function wordKeys(text: string): string[] {
  return text.match(wordPattern(text))?.map(keyOf) ?? [];
}

/** A length that means about the same in every script: two Chinese characters count as a word. */
export function countWords(text: string): number {
  return text.match(wordPattern(text))?.length ?? 0;
}

export function hasLetter(text: string): boolean {
  return /\p{L}/u.test(text);
}

/** A set from a list of words separated by spacing. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
