// Whether a group's share differs from everyone else's by more than chance.

/** Fisher's exact test, two-sided: the chance of a table as unlikely as `hits` of `size` beside `otherHits` of `otherSize`. */
export function fisherExact(hits: number, size: number, otherHits: number, otherSize: number): number {
  const all = hits + otherHits;
  const [lowest, highest] = [Math.max(0, all - otherSize), Math.min(all, size)];
  // Each table's likelihood follows from the one before it, so no factorial is needed.
  const logs = [0];
  for (let x = lowest; x < highest; x++) {
    logs.push(logs.at(-1)! + Math.log(((size - x) * (all - x)) / ((x + 1) * (otherSize - all + x + 1))));
  }
  const peak = logs.reduce((most, log) => Math.max(most, log));
  const observed = logs[hits - lowest]! + 1e-7;
  let [tail, total] = [0, 0];
  for (const log of logs) {
    total += Math.exp(log - peak);
    if (log <= observed) tail += Math.exp(log - peak);
  }
  return tail / total;
}

/** Holm's correction (1979). Values below 0.05 leave a 5% chance that any of them is a false alarm. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let floor = 0;
  for (const [rank, index] of [...pValues.keys()].sort((a, b) => pValues[a]! - pValues[b]!).entries()) {
    floor = Math.max(floor, Math.min(1, (pValues.length - rank) * pValues[index]!));
    adjusted[index] = floor;
  }
  return adjusted;
}
