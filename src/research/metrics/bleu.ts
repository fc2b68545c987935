// BLEU (Papineni et al. 2002) for one sentence, as sacreBLEU computes it in lower case, but from 0 to 1. Unsmoothed, it
// would be 0 for nearly every key point, since few share four words in a row with a reference.

import { mean } from "../../core/collections.js";
import type { Group } from "./groups.js";
import { countNgrams, sharedNgrams } from "./ngrams.js";

/** The rules of WMT's "13a": punctuation stands alone, except apostrophes, hyphens in words and marks in numbers. */
function tokenize(text: string): string[] {
  return ` ${text.toLowerCase()} `
    .replace(/[!-&(-+/:-@[-`{-~]/g, " $& ")
    .replace(/(\D)([.,])/g, "$1 $2 ")
    .replace(/([.,])(\D)/g, " $1 $2")
    .replace(/(\d)-/g, "$1 - ")
    .split(/\s+/)
    .filter(Boolean);
}

export function bleu(candidate: string, references: readonly string[], { smoothed = true } = {}): number {
  const own = tokenize(candidate);
  const others = references.map(tokenize);
  const shared = [1, 2, 3, 4].slice(0, own.length).map((n) =>
    sharedNgrams(
      countNgrams(own, n),
      others.map((tokens) => countNgrams(tokens, n)),
    ),
  );
  if (!shared[0] || (!smoothed && !shared[3])) return 0;
  // An order without a match counts as half a match, the next as a quarter.
  let misses = 0;
  const logPrecisions = shared.map((count, i) => Math.log((count || 2 ** -++misses) / (own.length - i)));
  const [closest] = others
    .map(({ length }) => length)
    .sort((a, b) => Math.abs(a - own.length) - Math.abs(b - own.length) || a - b);
  return Math.exp(Math.min(0, 1 - closest! / own.length) + mean(logPrecisions));
}

/** Each key point against all the references of its group; the mean in a group, then over groups. */
export function meanBleu(groups: readonly Group[]): number {
  return mean(groups.map(({ keyPoints, references }) => mean(keyPoints.map((text) => bleu(text, references))) || 0));
}
