// Undoing shouting, which loses the difference between "AUSTIN" and "TRAFFIC". The other responses still have it.

import { COMPARATIVES, isFunctionWord, isVerb } from "./lexicon.js";
import { splitSentences } from "./sentences.js";
import { findWords, type Word, wordSet } from "./words.js";

/** How words are usually written, by their lower-case form. */
export type Casing = ReadonlyMap<string, string>;

/** A longer word in capitals is more likely stressed than an acronym. */
const MAX_ACRONYM = 5;

/** In capitals among quiet words, these are more likely names than stress. */
const ALSO_NAMES = wordSet("a it us am who");

/** A capital that no small letter follows, other than the word "I"; or that word in lower case. */
const MAY_CHANGE = /(?!I[ '’]\p{Ll})\p{Lu}(?!\p{Ll})|(?<!\p{L})i(?!\p{L})/u;

const isCapitals = (word: string) => word !== word.toLowerCase() && word === word.toUpperCase();
const isCommon = (key: string) => isFunctionWord(key) || COMPARATIVES.has(key) || isVerb(key);
const withoutPossessive = (word: string) => word.replace(/['’]s$/i, "");

/** For each word, whether it is shouted: in a text that is mostly capitals, or in a run of words in capitals. */
function findShouted(forms: readonly string[]): boolean[] {
  const capitals = forms.map(isCapitals);
  const quiet = forms.filter((form) => form !== form.toUpperCase()).length;
  const loud = forms.filter((form, i) => capitals[i] && form.length > 1).length;
  if (loud > 1 && loud > 2 * quiet) return capitals;
  const inRun = (i: number) => [i - 2, i - 1, i].some((at) => capitals[at] && capitals[at + 1] && capitals[at + 2]);
  return forms.map((form, i) => capitals[i]! && (inRun(i) || (quiet === 0 && form.length > 3)));
}

function formsOf(text: string, words: readonly Word[]): string[] {
  return words.map(({ start, end }) => text.slice(start, end));
}

/** The words of a sentence whose case says something about the word, and not about its place or the writer's mood. */
function informativeForms(sentence: string): string[] {
  const forms = formsOf(sentence, findWords(sentence));
  if (!forms.some((form) => /^\p{Ll}/u.test(form))) return [];
  const shouted = findShouted(forms);
  return forms.filter((form, i) => !shouted[i] && (i > 0 || /.\p{Lu}/u.test(form))).map(withoutPossessive);
}

/** Learns how names and acronyms are written ("Austin", "I-35", "NHS"). The order of the texts makes no difference. */
export function learnCasing(texts: readonly string[]): Casing {
  const counts = new Map<string, number>();
  for (const text of new Set(texts)) {
    for (const { start, end } of splitSentences(text)) {
      for (const form of informativeForms(text.slice(start, end))) counts.set(form, (counts.get(form) ?? 0) + 1);
    }
  }

  const casing = new Map<string, string>();
  // Of equally frequent forms, the one with the fewest capitals sorts first.
  for (const [form, count] of [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? 1 : -1))) {
    const key = form.toLowerCase();
    const stressed = isCapitals(form) && count === 1 && form.length > MAX_ACRONYM && !/\d/.test(form);
    if (!casing.has(key) && !isCommon(key) && !stressed) casing.set(key, form);
  }
  return casing;
}

/** "I-35" and "NHS" can't be ordinary words, where "45TH" and "WHY" are. */
function looksLikeAcronym(word: string): boolean {
  return (
    /^[A-Z]{1,3}-?\d/.test(word) || (/^[B-DF-HJ-NP-TV-XZ]+$/.test(word) && !/^(?:ST|RD|DR|MRS?|HRS?|PLS)$/.test(word))
  );
}

function calmWord(form: string, key: string, shouted: boolean, casing?: Casing): string {
  if (/^i(?:'(?:m|d|ve|ll))?$/.test(key)) return `I${form.slice(1).toLowerCase()}`;
  if (!isCapitals(form)) return form;
  const stem = withoutPossessive(form);
  const known = casing?.get(stem.toLowerCase());
  const stressed =
    stem.length > MAX_ACRONYM || (!ALSO_NAMES.has(key) && (isCommon(key) || known === stem.toLowerCase()));
  if (!shouted && !stressed) return form;
  return (known ?? (looksLikeAcronym(stem) ? stem : stem.toLowerCase())) + form.slice(stem.length).toLowerCase();
}

/** The text with a capital first letter, unless its first word has a case of its own, such as "iPhone". */
export function capitalise(text: string): string {
  return text.replace(/^([^\p{L}\p{N}<=@#_/]{0,4})(\p{Ll})(?!\p{Lu})/u, (whole, lead: string, letter: string) => {
    const capital = letter.toUpperCase();
    return capital.toLowerCase() === letter ? lead + capital : whole;
  });
}

function calmSentence(sentence: string, casing?: Casing): string {
  const words = findWords(sentence);
  const forms = formsOf(sentence, words);
  const shouted = findShouted(forms);
  let calm = "";
  for (const [i, { start, end, key }] of words.entries()) {
    // The letters of "U.S." and "i.e." are not words.
    const dotted =
      end - start === 1 && (/^\.\p{L}\./u.test(sentence.slice(end, end + 3)) || sentence[start - 1] === ".");
    calm += sentence.slice(words[i - 1]?.end ?? 0, start);
    calm += dotted ? forms[i] : calmWord(forms[i]!, key, shouted[i]!, casing);
  }
  calm += sentence.slice(words.at(-1)?.end ?? 0);
  return isCapitals(forms[0] ?? "") ? capitalise(calm) : calm;
}

/** Puts shouted sentences and words in sentence case. Nothing but case changes. */
export function undoShouting(text: string, casing?: Casing): string {
  if (!MAY_CHANGE.test(text)) return text;
  let [calm, done] = ["", 0];
  for (const { start, end } of splitSentences(text)) {
    calm += text.slice(done, start) + calmSentence(text.slice(start, end), casing);
    done = end;
  }
  return calm + text.slice(done);
}
