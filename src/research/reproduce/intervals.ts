// The three kinds of 95% interval in the tables.

import { mean } from "../../core/collections.js";
import { bootstrap, type Estimate } from "../../core/statistics.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { type Convention, referenceCount } from "../metrics/coverage.js";

/** The mean of repeated draws, and the range of the middle 95% of them. */
export function spread(values: readonly number[]): Estimate {
  const sorted = values.toSorted((a, b) => a - b);
  const margin = Math.floor(0.025 * sorted.length);
  return { value: mean(values), low: sorted[margin]!, high: sorted.at(-1 - margin)! };
}

/** The mean of independent cases, such as topics. */
export const meanOver = (values: readonly number[]): Estimate => bootstrap(values, mean);

/** Mean coverage of a few topics, by resampling their references. It needs no new run of the method. */
export function overReferences(
  topics: readonly LabelledTopic[],
  coverages: readonly number[],
  convention: Convention,
): Estimate {
  const references = topics.flatMap((topic, i) => {
    const count = referenceCount(topic, convention);
    return Array.from({ length: count }, (_, rank) => ({
      weight: 1 / count,
      covered: Number(rank < Math.round(coverages[i]! * count)),
    }));
  });
  return bootstrap(
    references,
    (some) => mean(some.map(({ weight, covered }) => weight * covered)) / mean(some.map(({ weight }) => weight)),
  );
}
