// An encoder barely tells "Fix the roads" from "Fix the roads on the east side", but only the first speaks for everyone
// who wrote about roads. A word that none of a candidate's neighbours use marks such a detail.

import { memoize } from "../core/collections.js";
import { isFunctionWord } from "../text/lexicon.js";
import { wordKeys } from "../text/words.js";
import type { Statement } from "./statements.js";

/** A word is a detail if fewer than this share of the neighbours use it. */
const RARE = 0.1;
/** What each detail multiplies a candidate's worth by, and how many are counted. */
const DETAIL = { factor: 0.95, most: 4 };
/** Fewer neighbours can't show what is usual. Unless plain wordings are wanted, only the largest subjects are judged. */
const LEAST_NEIGHBOURS = { plain: 10, otherwise: 60 };

/** Gives a candidate's worth beside its neighbours, from 0 to 1. */
export function createTypicality(plain: boolean): (candidate: Statement, neighbours: readonly Statement[]) => number {
  const stems = memoize(
    ({ text }: Statement) =>
      new Set(wordKeys(text).flatMap((word) => (isFunctionWord(word) ? [] : [word.slice(0, 4)]))),
  );
  return (candidate, neighbours) => {
    if (neighbours.length < LEAST_NEIGHBOURS[plain ? "plain" : "otherwise"]) return DETAIL.factor ** 2;
    const details = [...stems(candidate)].filter(
      (stem) => neighbours.filter((other) => stems(other).has(stem)).length < RARE * neighbours.length,
    );
    return DETAIL.factor ** Math.min(DETAIL.most, details.length);
  };
}
