import { isStatement } from "./grammar.js";
import { CONJUNCTIONS, CONTRACTIONS, isFunctionWord, SUBJECTS } from "./lexicon.js";
import { between, type TextSpan } from "./spans.js";
import { findWords, type Word, wordSet } from "./words.js";

/** The most words in a sentence that is left whole. One point in a longer one is lost in its vector. */
export const MAX_SENTENCE_WORDS = 50;

const PIECE = { min: 6, max: 28 };
const LINKS = wordSet("because although however also anyway finally lastly please which und aber oder weil");

/** How good a place to cut there is before word `at`. */
function boundaryScore(text: string, words: readonly Word[], at: number): number {
  const [previous, word] = [words[at - 1]!, words[at]!];
  const gap = text.slice(previous.end, word.start);
  const joins = CONJUNCTIONS.has(word.key) || LINKS.has(word.key);
  const following = words.slice(joins ? at + 1 : at, at + 5).map(({ key }) => key);
  const subject = SUBJECTS.has(word.key) || CONTRACTIONS.has(word.key) || word.key === "the";
  let score = /\s/.test(gap) ? 1 : 0;
  if (/[,:，、：–—]|\s-|-\s|\s\s/.test(gap)) score += 4;
  else if (isFunctionWord(previous.key)) return score / 2;
  if (joins) score += 2;
  if ((joins || subject) && isStatement(following)) score += 3;
  return score;
}

/** Cuts after the last space between two words, so that an opening bracket or quotation mark stays with its word. */
function cutBetween(text: string, previous: Word, word: Word): TextSpan {
  const space = text.slice(previous.end, word.start).lastIndexOf(" ");
  const at = space < 0 ? word.start : previous.end + space;
  return { start: at, end: at };
}

/** Cuts an over-long run into short pieces at the best boundaries that it has. Any other span comes back whole. */
export function cutLongRun(text: string, span: TextSpan): TextSpan[] {
  const run = text.slice(span.start, span.end);
  const words = findWords(run);
  if (words.length <= MAX_SENTENCE_WORDS) return [span];

  const cuts: TextSpan[] = [];
  for (let from = 0; words.length - from > PIECE.max; ) {
    const last = Math.min(from + PIECE.max, words.length - PIECE.min);
    let best = { at: last, score: 0 };
    for (let at = from + PIECE.min; at <= last; at++) {
      const score = boundaryScore(run, words, at);
      if (score >= best.score) best = { at, score };
    }
    cuts.push(cutBetween(run, words[best.at - 1]!, words[best.at]!));
    from = best.at;
  }
  return between({ start: 0, end: run.length }, cuts).map(({ start, end }) => ({
    start: span.start + start,
    end: span.start + end,
  }));
}
