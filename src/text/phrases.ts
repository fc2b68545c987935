// Phrases, for the thesis's ninth scoring function. The thesis cuts them with spaCy's parser; here a sentence is cut at
// its punctuation and at the words that join clauses. Unlike a clause of `splitClauses`, a phrase may not stand alone.

import { between, type TextSpan, trimSpan } from "./spans.js";
import { countWords } from "./words.js";

const JOINT =
  /[,;:](?!\d)|[–—，；：]|(?<![\p{L}\p{N}'’-])(?:and|but|because|since|although|though|while|whereas|so|which|therefore)(?![\p{L}\p{N}'’-])/giu;
const FEWEST_WORDS = 3;

/** The phrases of a sentence, in order. A cut is made only where it leaves three words on both sides. */
export function splitPhrases(text: string, sentence: TextSpan): TextSpan[] {
  const long = (start: number, end: number): boolean => countWords(text.slice(start, end)) >= FEWEST_WORDS;
  const cuts: TextSpan[] = [];
  for (const { 0: joint, index } of text.slice(sentence.start, sentence.end).matchAll(JOINT)) {
    const cut = { start: sentence.start + index, end: sentence.start + index + joint.length };
    const from = cuts.at(-1)?.end ?? sentence.start;
    const follows = cuts.length > 0 && text.slice(from, cut.start).trim() === "";
    if ((follows || long(from, cut.start)) && long(cut.end, sentence.end)) cuts.push(cut);
  }
  return between(sentence, cuts)
    .map((span) => trimSpan(text, span))
    .filter(({ start, end }) => end > start);
}
