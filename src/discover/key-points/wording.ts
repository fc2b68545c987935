// How well a text would serve as a key point, from 0 to 1, before any slower model has read it.

import type { Encoder } from "../../models/encoder.js";
import { nonAnswerScore } from "../../models/non-answers.js";
import { probe } from "../../models/probes.js";
import { sigmoid, type Vector } from "../../nn/vectors.js";
import { LINK } from "../../text/mask.js";
import { skipReason } from "../../text/non-answers.js";
import type { TextSpan } from "../../text/spans.js";
import { countWords, hasLetter } from "../../text/words.js";

const WORDS = new Intl.Segmenter("en", { granularity: "word" });
/** Characters on either side that are enough to tell where a word ends. */
const WINDOW = 20;

/** What shows in any language: the length, the marks inside, and whether it asks. */
export function formFeatures(text: string): number[] {
  const length = Math.log(Math.max(1, countWords(text)));
  const marks = text.match(/[,;:()"“”/，、；：（）<>=|\p{N}]+(?=.)|\s[-–—]|\.\.|…/gu)?.length ?? 0;
  return [1, length, length ** 2, Math.min(3, marks), Number(/[?？؟]/.test(text))];
}

/** By its form, and by its vector if the encoder has a probe for that. */
export function estimateWording(text: string, vector: Vector, form: readonly number[], { probes }: Encoder): number {
  const byForm = sigmoid(formFeatures(text).reduce((logit, feature, i) => logit + feature * form[i]!, 0));
  return probes?.wording ? Math.sqrt(byForm * probe(probes.wording, vector)) : byForm;
}

/** Whether it is probably a non-answer, such as a greeting or a footer, or more like one than like a key point. */
export function isFiller(vector: Vector, encoder: Encoder): boolean {
  const wording = encoder.probes?.wording;
  return nonAnswerScore(encoder, vector) >= Math.min(0.5, wording ? probe(wording, vector) : 1);
}

/** A key point has words, no link, and starts and ends between words, in scripts without spaces too. */
export function canQuote(text: string, { start, end }: TextSpan): boolean {
  const quote = text.slice(start, end);
  if (!hasLetter(quote) || quote.search(LINK) >= 0 || skipReason(quote) !== null) return false;
  return [start, end].every((at) => {
    const before = text.slice(Math.max(0, at - WINDOW), at);
    const after = text.slice(at, at + WINDOW);
    if (!/\p{L}\p{M}*$/u.test(before) || !/^[\p{L}\p{M}]/u.test(after)) return true;
    return WORDS.segment(before + after).containing(before.length)!.index === before.length;
  });
}
