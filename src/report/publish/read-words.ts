// Tags the words of survey answers. The model was trained on edited prose, and finds names largely by their capitals. So
// it is also given each sentence with capitals on the words that might be names.
import { onceEach } from "../../core/collections.js";
import type { Monitor } from "../../core/progress.js";
import type { EntityTagger, WordTag } from "../../models/entities.js";
import { isForeign } from "../../text/language.js";
import { isFunctionWord } from "../../text/lexicon.js";
import type { TextSpan } from "../../text/spans.js";

/** A common word, such as "grace", may be a name if its capitalised form is at most this many times rarer. */
const RARER = 2.5;
/** The probability that a name needs if it is in another language, or a writer who uses capitals gave it none. */
const SURE = 0.9;
const LONGEST_ACRONYM = 4;
/** In a shorter sentence, one name is enough to make the language look foreign. */
const WORDS_TO_TELL_LANGUAGE = 8;

const WORD = /['’]s(?![\p{L}\p{N}])|[\p{sc=Latin}\p{M}\p{N}]+|(?:(?!\p{sc=Latin})[\p{L}\p{M}])+|\S/giu;
const ENDING = /(?:e?[sd]|ing|ly|ness|ful)$/;

export type Tagger = Pick<EntityTagger, "tag" | "rank">;

/** A word or a punctuation mark. */
export interface Word extends TextSpan, WordTag {
  text: string;
}

const capitalised = (word: string): string => word.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Whether the writer's capitals can be trusted: the sentence starts with one, and is not shouted. */
export const usesCapitals = (sentence: string): boolean =>
  /^\P{L}*\p{Lu}/u.test(sentence) && count(sentence, /\p{Ll}/gu) > count(sentence, /\p{Lu}/gu);

const isEnglish = (sentence: string): boolean =>
  !/(?!\p{sc=Latin})\p{L}{2}/u.test(sentence) &&
  (count(sentence, WORD) < WORDS_TO_TELL_LANGUAGE || !isForeign(sentence));

/** `isOrdinary` says whether people who use capitals write a word without one. */
export function wordReader({ tag, rank }: Tagger, isOrdinary: (word: string) => boolean, monitor?: Monitor) {
  function recase(word: string, isTrusted: boolean): string {
    const isShouted = /^\p{Lu}{2,}$|^['’]S$|^A$/u.test(word);
    const own = isShouted ? word.toLowerCase() : word;
    const [lower, upper] = [rank(own), rank(capitalised(own))];
    if (isFunctionWord(own)) return own === "i" ? "I" : own;
    if (isShouted && isTrusted && word.length <= LONGEST_ACRONYM && !(upper < lower && lower === Infinity)) return word;
    const mayBeName =
      lower === Infinity
        ? upper < Infinity || rank(own.replace(ENDING, "")) === Infinity
        : (isShouted || !isTrusted) && upper < RARER * lower && !isOrdinary(own);
    return mayBeName ? capitalised(own) : own;
  }

  function readingsOf(sentence: string, inEnglish: boolean): [first: string[], second: string[]] {
    const words = (sentence.match(WORD) ?? []).map((word) => word.replace("’", "'"));
    // The vocabulary is English, so every word of another language would look like a name.
    if (!inEnglish) return [words, words];
    const isTrusted = usesCapitals(sentence);
    const recased = words.map((word, at) =>
      at === 0 ? capitalised(recase(word, isTrusted)) : recase(word, isTrusted),
    );
    return [isTrusted ? words : recased, recased];
  }

  const known = new Map<string, WordTag[]>();
  return async (sentences: readonly string[]): Promise<Word[][]> => {
    const english = sentences.map(isEnglish);
    const readings = sentences.flatMap((sentence, at) => readingsOf(sentence, english[at]!));
    const keyOf = (words: string[]): string => words.join(" ");
    const tags = await onceEach(readings, keyOf, (fresh) => tag(fresh, monitor), known);
    return sentences.map((sentence, at) =>
      [...sentence.matchAll(WORD)].map(({ 0: { length }, index: start }, word): Word => {
        const [first, second] = [tags[2 * at]![word]!, tags[2 * at + 1]![word]!];
        const own = second.person >= SURE ? second : english[at] ? first : { ...first, person: 0 };
        return { text: readings[2 * at]![word]!, start, end: start + length, ...own };
      }),
    );
  };
}
