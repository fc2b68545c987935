// A very large key point is looked at on its own. Beside the whole survey its responses are all alike; beside each
// other they show a better wording for it, and the more specific points that it swallowed.

import { mean } from "../core/collections.js";
import { COMPARATIVES, IMPERATIVES, isFunctionWord } from "../text/lexicon.js";
import { wordKeys } from "../text/words.js";
import type { Tried } from "./keep.js";
import { isDuplicate, isReworded, nest, type Relations } from "./relations.js";

/** In responses of the whole survey, and the least of them that must be in the sample. */
export const LARGE = { all: 150, sampled: 80 };
/** How many candidates are tried inside each large key point. */
export const TRIED_INSIDE = 3;
/** By its share of a large point's responses, a candidate is another wording of that point, or a part of it. */
const SHARE = { wording: 0.8, leastPart: 0.2, sayAdded: 0.2 };

/** `points` are those kept so far and then the candidates, and `inside[i]` is the large point that candidate i is from. */
export function refine(points: readonly Tried[], inside: readonly number[], relations: Relations): Tried[] {
  const first = points.length - inside.length;
  const kept = [...points.keys()].slice(0, first);
  const sizes = points.map(({ voices }) => voices.size);
  // There are two levels, so a point that is itself nested can have no parts.
  const nested = nest(relations, { order: kept.toSorted((a, b) => sizes[b]! - sizes[a]!), sizes });
  const meanScore = (index: number): number => mean([...points[index]!.matched.values()]);
  const candidates = inside.map((large, i) => {
    const { voices } = points[large]!;
    return {
      index: first + i,
      large,
      share: [...points[first + i]!.voices].filter((voice) => voices.has(voice)).length / voices.size,
    };
  });
  for (const { index, large, share } of candidates.sort((a, b) => b.share - a.share)) {
    if (kept.some((other, place) => place !== large && other !== index && isRepeat(relations, index, other, points)))
      continue;
    if (share >= SHARE.wording && meanScore(index) > meanScore(kept[large]!)) kept[large] = index;
    else if (
      !nested.has(large) &&
      share >= SHARE.leastPart &&
      share < SHARE.wording &&
      !isReworded(relations, index, kept[large]!) &&
      addsSubject(points[index]!, points[kept[large]!]!)
    )
      kept.push(index);
  }
  return kept.map((index) => points[index]!);
}

function isRepeat(relations: Relations, a: number, b: number, points: readonly Tried[]): boolean {
  return points[a]!.voices.size < points[b]!.voices.size ? isDuplicate(relations, a, b) : isDuplicate(relations, b, a);
}

/**
 * "Property taxes are too high" adds to "Taxes are too high", if its statements do speak of property. "Fix roads" adds
 * nothing to "Improve our roads".
 */
function addsSubject(part: Tried, whole: Tried): boolean {
  const stems = ({ text }: { text: string }): string[] =>
    wordKeys(text)
      .filter((word) => !isFunctionWord(word) && !IMPERATIVES.has(word) && !COMPARATIVES.has(word))
      .map((word) => word.slice(0, 3));
  const added = stems({ text: part.draft.wordings[0] }).filter(
    (stem) => !stems({ text: whole.draft.wordings[0] }).includes(stem),
  );
  const said = [...part.matched.keys()].map(stems);
  return mean(added.map((stem) => mean(said.map((own) => Number(own.includes(stem)))))) >= SHARE.sayAdded;
}
