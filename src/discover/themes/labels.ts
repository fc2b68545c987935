// The labels that a survey's themes may have: its own frequent phrases, and stock labels that it has the words for.

import { readFileSync } from "node:fs";
import { compare, groupBy } from "../../core/collections.js";
import { shippedPath } from "../../models/adapter.js";
import { type Casing, capitalise } from "../../text/casing.js";
import { detectLanguages, ENGLISH } from "../../text/language.js";
import { AUXILIARIES, DETERMINERS, isFunctionWord, SUBORDINATORS } from "../../text/lexicon.js";
import { hasLetter, wordKeys } from "../../text/words.js";

const LONGEST_PHRASE = 3;
const MOST_PHRASES = 400;
const INDEFINITE = /^(?:(?:no|every|any|some)(?:thing|body|one)|none|things?|whatever)$/;

export interface CandidateLabel {
  text: string;
  /** As it is written inside a sentence. */
  lower: string;
  /** Whether it is from the stock list. */
  stock: boolean;
}

export interface Vocabulary {
  casing: Casing;
  /** A label that has only these texts' words, such as the question's, says nothing. */
  given: readonly string[];
  /** Whether stock labels that suit any trade may be used without their words. They are in English. */
  english: boolean;
}

const stem = (word: string): string =>
  word
    .replace(/ies$/, "y")
    .replace(/(?:(?<=s|x|ch)es|(?<!s)s)$/, "")
    .slice(0, 5);
const stemsOf = (text: string): string[] =>
  wordKeys(text)
    .filter((word) => !isFunctionWord(word))
    .map(stem);

/** `texts` holds the sentences of each response. */
export function candidateLabels(
  texts: readonly (readonly string[])[],
  { casing, given, english }: Vocabulary,
): CandidateLabel[] {
  const used = new Set(texts.flat().flatMap(stemsOf));
  // By its first letters, "Landschaft" would vouch for the English label "Landscaping".
  const inEnglish = english || detectLanguages(texts.flat()).shares[0]?.[0] === ENGLISH;
  const stock = (inEnglish ? readStock() : []).filter(
    ({ text, general }) => (general && english) || stemsOf(text).every((own) => used.has(own)),
  );
  const phrases = frequentPhrases(texts).map((phrase) => {
    const lower = phrase.replace(/[\p{L}\p{N}]+/gu, (word) => casing.get(word) ?? word);
    return { text: capitalise(lower), lower, stock: false };
  });
  const known = new Set(given.flatMap(stemsOf));
  const all = [
    ...stock.map(({ text }) => ({
      text,
      lower: text.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase()),
      stock: true,
    })),
    ...phrases,
  ];
  const telling = all.filter(({ text }) => !stemsOf(text).every((own) => known.has(own)));
  return [...groupBy(telling, ({ text }) => spelling(text)).values()].map(([first]) => first!);
}

/** The same for a phrase's singular and plural. */
const spelling = (text: string): string =>
  text
    .toLowerCase()
    .replace(/ies\b/g, "y")
    .replace(/e?s\b|e\b/g, "");

/** A text's words, but for those of grammar, each spelt alike in the singular and the plural. */
export function contentWords(text: string): string[] {
  return wordKeys(text).flatMap((word) => (isFunctionWord(word) ? [] : [spelling(word)]));
}

function readStock(): { text: string; general: boolean }[] {
  const { general, specific } = JSON.parse(readFileSync(shippedPath("theme-labels.json"), "utf8")) as Record<
    "general" | "specific",
    string[]
  >;
  return [...general.map((text) => ({ text, general: true })), ...specific.map((text) => ({ text, general: false }))];
}

/** In lower case, commonest first. Each is in at least two responses. */
export function frequentPhrases(texts: readonly (readonly string[])[]): string[] {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const mentions = texts.flatMap((sentences) => [
    ...new Set(sentences.flatMap((own) => phrasesIn(own.toLowerCase(), segmenter))),
  ]);
  const commonestFirst = (a: string[], b: string[]): number => b.length - a.length || compare(a[0]!, b[0]!);
  return [...groupBy(mentions, spelling).values()]
    .filter(({ length }) => length >= 2)
    .map((forms) => ({ count: forms.length, text: [...groupBy(forms, String).values()].sort(commonestFirst)[0]![0]! }))
    .sort((a, b) => b.count - a.count || compare(a.text, b.text))
    .slice(0, MOST_PHRASES)
    .map(({ text }) => text);
}

/** Runs of words with no punctuation between them, that neither start nor end with a function word. */
function phrasesIn(sentence: string, segmenter: Intl.Segmenter): string[] {
  const words: { start: number; end: number }[] = [];
  for (const { segment, index, isWordLike } of segmenter.segment(sentence)) {
    const last = words.at(-1);
    if (isWordLike && last && sentence.slice(last.end, index) === "-") last.end = index + segment.length;
    else if (isWordLike) words.push({ start: index, end: index + segment.length });
  }
  const isEdge = words.map(({ start, end }) => {
    const word = sentence.slice(start, end).replaceAll("’", "'");
    return word.length > 1 && hasLetter(word) && !isFunctionWord(word) && !INDEFINITE.test(word);
  });
  const endsPhrase = ({ start, end }: (typeof words)[number]): boolean =>
    [AUXILIARIES, DETERMINERS, SUBORDINATORS].some((own) => own.has(sentence.slice(start, end)));
  return words.flatMap(({ start }, first) => {
    const phrases: string[] = [];
    for (let last = first; isEdge[first] && last < Math.min(words.length, first + LONGEST_PHRASE); last++) {
      if (last > first && sentence.slice(words[last - 1]!.end, words[last]!.start).trim() !== "") break;
      if (endsPhrase(words[last]!)) break;
      if (isEdge[last]) phrases.push(sentence.slice(start, words[last]!.end));
    }
    return phrases;
  });
}
