// The adjusted Rand index (Hubert and Arabie): how often two labellings agree on whether a pair belongs together,
// scaled so that chance gives 0 and the same partition gives 1.

import { groupBy, sum } from "../../core/collections.js";
import { UsageError } from "../../core/errors.js";

type Label = number | string;

/** Every label is a cluster, -1 included, as in scikit-learn. */
export function adjustedRandIndex(a: readonly Label[], b: readonly Label[]): number {
  if (a.length !== b.length) {
    throw new UsageError(`The labellings have ${a.length} and ${b.length} labels. Give both one label for each item.`);
  }
  const pairsWithin = (groups: number[][]): number => sum(groups.map(({ length }) => (length * (length - 1)) / 2));
  const split = (items: number[], labels: readonly Label[]): number[][] => [
    ...groupBy(items, (i) => labels[i]).values(),
  ];
  const items = [...a.keys()];
  const groups = split(items, a);
  const inA = pairsWithin(groups);
  const inB = pairsWithin(split(items, b));
  const inBoth = pairsWithin(groups.flatMap((group) => split(group, b)));
  if (inA === inBoth && inB === inBoth) return 1;
  const expected = (inA * inB) / pairsWithin([items]);
  return (inBoth - expected) / ((inA + inB) / 2 - expected);
}
