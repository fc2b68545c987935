// Coverage that gives part credit for a key point that is more general or more specific than a reference. Plain coverage
// gives a specific one full credit and a general one none (Khosravani, 6.1).

import { mean, topIndices } from "../../core/collections.js";
import { type PairScorer, scoreTable } from "./similarity.js";

export interface NestedReference {
  id: string;
  text: string;
  /** The id of a more general reference. */
  parent?: string | null;
}

/**
 * Each key point goes to one reference, and earns it 1 if each implies the other, or a half if only one does. A reference
 * above or below that one earns the same, times the smaller of their subtrees over the larger. `implies` scores above
 * the threshold where a pair's `text` makes its `keyPoint`.
 */
export async function hierarchicalCoverage(
  keyPoints: readonly string[],
  references: readonly NestedReference[],
  implies: PairScorer,
  threshold: number,
): Promise<number> {
  const texts = references.map(({ text }) => text);
  const [forward, backward] = [
    await scoreTable(keyPoints, texts, implies),
    await scoreTable(texts, keyPoints, implies),
  ];
  const credits = references.map(() => 0);
  const related = relatedness(references);
  for (const [i, row] of forward.entries()) {
    const scores = row.map((score, j) => [score, backward[j]![i]!].filter((value) => value > threshold));
    const best = topIndices(
      scores.map((passed) => passed.length + (mean(passed) || 0)),
      1,
    )[0];
    if (best === undefined) continue;
    for (const j of credits.keys()) credits[j] = Math.max(credits[j]!, (scores[best]!.length / 2) * related(best, j));
  }
  return mean(credits) || 0;
}

/** For two references by index: 0 unless one is under the other, and then the ratio of their subtrees' sizes. */
function relatedness(references: readonly NestedReference[]): (a: number, b: number) => number {
  const indexOf = new Map(references.map(({ id }, index) => [id, index]));
  const selfAndAbove = references.map((_, index) => {
    const chain = new Set([index]);
    for (const member of chain) chain.add(indexOf.get(references[member]!.parent ?? "") ?? member);
    return chain;
  });
  const sizes = references.map((_, index) => selfAndAbove.filter((chain) => chain.has(index)).length);
  return (a, b) =>
    selfAndAbove[a]!.has(b) || selfAndAbove[b]!.has(a)
      ? Math.min(sizes[a]!, sizes[b]!) / Math.max(sizes[a]!, sizes[b]!)
      : 0;
}
