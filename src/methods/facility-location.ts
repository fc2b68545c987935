// Facility location: choose candidates so that the weighted sum, over items, of each item's best cover is greatest.
// The objective is submodular, so the greedy choice is within 1 - 1/e of the best (Nemhauser et al. 1978).

export interface Facilities {
  /** For each candidate, how well it covers each item, from 0 to 1. */
  covers: readonly Float32Array[];
  /** For each item. */
  weights: Float32Array;
  /** How well each item is covered before any candidate is chosen. Default: not at all. */
  covered?: Float32Array;
}

/** Up to `count` candidates: a greedy pass, then one pass that swaps each for the best replacement. */
export function chooseFacilities({ covers, weights, covered: already }: Facilities, count: number): number[] {
  const bestBeside = (others: readonly number[]): number => {
    const covered = already?.slice() ?? new Float32Array(weights.length);
    for (const other of others) {
      covers[other]!.forEach((cover, item) => {
        covered[item] = Math.max(covered[item]!, cover);
      });
    }
    let [best, bestGain] = [-1, -1];
    covers.forEach((cover, candidate) => {
      if (others.includes(candidate)) return;
      let gain = 0;
      for (let item = 0; item < weights.length; item++) {
        const more = cover[item]! - covered[item]!;
        if (more > 0) gain += weights[item]! * more;
      }
      if (gain > bestGain) [best, bestGain] = [candidate, gain];
    });
    return best;
  };
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, covers.length)) chosen.push(bestBeside(chosen));
  for (let place = 0; place < chosen.length; place++) chosen[place] = bestBeside(chosen.toSpliced(place, 1));
  return chosen;
}
