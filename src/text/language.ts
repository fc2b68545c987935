// The language of a text, by the n-gram scores of the library eld. On a word or two, such as "Price" or "Rapid transit",
// those scores often favour French or Romanian, so they are weighed against how common each language is expected to be.

import { eld } from "eld/extrasmall";
import { compare, groupBy, memoize } from "../core/collections.js";
import { sample } from "../core/sample.js";

export const ENGLISH = "en";
/** For a text in a script that English doesn't use, when eld has no score for it. */
const UNDETERMINED = "und";

/** How common each language is expected to be, with the commonest at 1. */
type Prior = ReadonlyMap<string, number>;

const ENGLISH_PRIOR: Prior = new Map([[ENGLISH, 1]]);
/** The prior of a language that is not expected. A few words that English lacks outweigh it. */
const UNEXPECTED = 1 / 400;
/** eld reads this many bytes of a text. */
const BYTES_READ = 350;
/** Bytes of letters for each independent piece of evidence: two of eld's overlapping n-grams. */
const BYTES_A_CLUE = 6;
const SAMPLE = 2000;
const ROUNDS = 4;

interface Evidence {
  latin: boolean;
  /** By language, roughly a log likelihood. */
  scores: [language: string, score: number][];
}

const utf8 = new TextEncoder();
const bytesOf = (text: string, letters: RegExp): number => utf8.encode(text.match(letters)?.join("")).length;
const usesLatin = memoize((language: string) => new Intl.Locale(language).maximize().script === "Latn");

function readEvidence(whole: string): Evidence {
  const text = whole.slice(0, BYTES_READ);
  const bytes = bytesOf(text, /\p{L}+/gu);
  const clues = Math.min(bytes, BYTES_READ) / BYTES_A_CLUE;
  return {
    latin: bytesOf(text, /\p{sc=Latin}+/gu) >= bytes / 2,
    // eld gives a mean over n-grams, m, as m / (m + 1).
    scores: Object.entries(eld.detect(text).getScores()).map(([code, score]) => [code, (clues * score) / (1 - score)]),
  };
}

/** An ISO 639-1 code. An expected language in the text's script is a candidate even if eld has no score for it. */
function likeliest({ latin, scores }: Evidence, prior: Prior): string {
  const expected = [...prior.keys()].filter((code) => code !== UNDETERMINED && usesLatin(code) === latin);
  let [best, highest] = [latin ? ENGLISH : UNDETERMINED, -Infinity];
  for (const [code, score] of [...expected.map((own) => [own, 0] as const), ...scores]) {
    const value = score + Math.log(Math.max(prior.get(code) ?? 0, UNEXPECTED));
    if (value > highest && (latin || code !== ENGLISH)) [best, highest] = [code, value];
  }
  return best;
}

/** Whether a text, read alone, is clearly not in English. */
export const isForeign = (text: string): boolean => likeliest(readEvidence(text), ENGLISH_PRIOR) !== ENGLISH;

export interface SurveyLanguages {
  /** Each language's code and share of the texts, largest first. Past 2,000 texts they are from a sample. */
  shares: [language: string, share: number][];
  /** The code of a text's language. A short text leans toward the survey's common languages. */
  languageOf(text: string): string;
}

/** Starts by expecting English, and then in turn assigns the texts and expects the languages that they got. */
export function detectLanguages(texts: readonly string[]): SurveyLanguages {
  const evidence = sample(texts, SAMPLE, (text) => [text, 1]).map(memoize(readEvidence));
  let prior = ENGLISH_PRIOR;
  let shares: SurveyLanguages["shares"] = [];
  for (let round = 0; round < ROUNDS; round++) {
    if (shares.length > 0) prior = new Map(shares.map(([code, share]) => [code, share / shares[0]![1]]));
    shares = [...groupBy(evidence, (own) => likeliest(own, prior))]
      .map(([code, { length }]): [string, number] => [code, length / evidence.length])
      .sort((a, b) => b[1] - a[1] || compare(a[0], b[0]));
  }
  return { shares, languageOf: (text) => likeliest(readEvidence(text), prior) };
}

const names = new Intl.DisplayNames("en", { type: "language" });

/** In English, such as "Spanish". */
export const languageName = memoize((code: string): string => (code === UNDETERMINED ? "Unknown" : names.of(code)!));
