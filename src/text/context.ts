// What the verifier reads of a response: a sentence with its neighbours, and the question if there is little else.

import { sum } from "../core/collections.js";
import type { TextSpan } from "./spans.js";
import { countWords, wordKeys, wordSet } from "./words.js";

/** A passage grows no longer than this many words, though one sentence may be longer. */
const PASSAGE_WORDS = 36;
/** A neighbour this short ("No.", "I disagree.") is read however long the sentence is. */
const BRIEF_WORDS = 5;
/** An answer of no more words than this is read with its question. */
const SHORT_ANSWER_WORDS = 6;
const QUESTION_WORDS = 24;
const PRONOUNS = wordSet("it it's its they they're theyre he he's she she's this that that's thats these those");
const DEGREES = wordSet("too very so really quite far way much not pretty extremely");

export interface Sentence extends TextSpan {
  text: string;
}

/** Sentences and list items as one line of text. */
export function joinSentences(sentences: readonly string[]): string {
  return sentences
    .map((own, index) => (index < sentences.length - 1 && /[\p{L}\p{N}]$/u.test(own) ? `${own};` : own))
    .join(" ");
}

export function withQuestion(passage: string, question: string | null): string {
  if (question === null || countWords(passage) > SHORT_ANSWER_WORDS) return passage;
  return `Q: ${question.split(" ").slice(-QUESTION_WORDS).join(" ")} A: ${passage}`;
}

export const fitsPassage = (sentences: readonly string[]): boolean => sum(sentences.map(countWords)) <= PASSAGE_WORDS;

/**
 * For each sentence of `response`, the passage that it is read in. That is the whole of a short response. In a longer
 * one it is the sentence, the words that introduce its list, and the sentence on either side if there is room.
 */
export function findPassages(response: string, sentences: readonly Sentence[]): string[] {
  const texts = sentences.map(({ text }) => text);
  if (fitsPassage(texts)) return new Array(texts.length).fill(joinSentences(texts));
  const leads = findLeadIns(response, sentences);
  return texts.map((text, own) => {
    const read = new Set([leads[own] ?? own, own]);
    for (const other of refersBack(text) ? [own - 1, own + 1] : [own + 1, own - 1]) {
      if (texts[other] === undefined) continue;
      const brief = countWords(texts[other]) <= BRIEF_WORDS;
      if (brief || fitsPassage([...read, other].map((place) => texts[place]!))) read.add(other);
    }
    return joinSentences([...read].sort((a, b) => a - b).map((place) => texts[place]!));
  });
}

/** For each item of a list, the place of the line that introduces it with a colon. */
function findLeadIns(response: string, sentences: readonly Sentence[]): (number | null)[] {
  let lead: number | null = null;
  return sentences.map(({ start }, own) => {
    const before = sentences[own - 1];
    if (!before) return null;
    const gap = response.slice(before.end, start);
    const [marked, newParagraph] = [/\S/.test(gap), /\n\s*\n/.test(gap)];
    const runsOn = /[\r\n]/.test(gap) || before.text.endsWith(";");
    if (before.text.endsWith(":")) lead = own - 1;
    else if (!marked && (newParagraph || !runsOn)) lead = null;
    return lead;
  });
}

/** Whether a sentence takes its subject from the one before: "It is filthy", "Honestly, they were rude". */
export function refersBack(sentence: string): boolean {
  return wordKeys(sentence)
    .slice(0, 2)
    .some((word) => PRONOUNS.has(word));
}

/** Whether a text is one word with its degree, which leaves its subject to the question: "Too expensive". */
export function lacksSubject(text: string): boolean {
  const words = text.length > 40 ? [] : wordKeys(text);
  return words.length > 1 && words.slice(0, -1).every((word) => DEGREES.has(word));
}
