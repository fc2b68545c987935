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

export interface FacilityOptions {
  /** The greedy pass stops when no candidate would add this much. Default: it takes `count`. */
  leastGain?: number;
  /** Without the swaps, a shorter list is the start of a longer one. Default: true. */
  swaps?: boolean;
}

/** Up to `count` candidates: a greedy pass, then one pass that swaps each for the best replacement. */
export function chooseFacilities(
  { covers, weights, covered: already }: Facilities,
  count: number,
  { leastGain = Number.NEGATIVE_INFINITY, swaps = true }: FacilityOptions = {},
): number[] {
  // A step changes the cover of few items, so each candidate's gain is kept and updated for those alone.
  const covered = new Float32Array(weights.length).fill(Number.POSITIVE_INFINITY);
  const gains = new Float64Array(covers.length);
  const bestBeside = (others: readonly number[]): number => {
    const next = already?.slice() ?? new Float32Array(weights.length);
    for (const other of others) {
      const cover = covers[other]!;
      for (let item = 0; item < next.length; item++) if (cover[item]! > next[item]!) next[item] = cover[item]!;
    }
    const changed: number[] = [];
    for (let item = 0; item < next.length; item++) if (next[item] !== covered[item]) changed.push(item);
    const lower = Float32Array.from(changed, (item) => Math.min(next[item]!, covered[item]!));
    let best = -1;
    covers.forEach((cover, candidate) => {
      let change = 0;
      for (let i = 0; i < changed.length; i++) {
        const item = changed[i]!;
        if (cover[item]! <= lower[i]!) continue;
        change +=
          weights[item]! * (Math.max(cover[item]! - next[item]!, 0) - Math.max(cover[item]! - covered[item]!, 0));
      }
      gains[candidate]! += change;
      if ((best < 0 || gains[candidate]! > gains[best]!) && !others.includes(candidate)) best = candidate;
    });
    covered.set(next);
    return best;
  };
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, covers.length)) {
    const best = bestBeside(chosen);
    if (gains[best]! < leastGain) break;
    chosen.push(best);
  }
  for (let place = 0; swaps && place < chosen.length; place++) chosen[place] = bestBeside(chosen.toSpliced(place, 1));
  return chosen;
}
