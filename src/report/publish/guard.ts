// Decides which counts can be shown together without giving away a smaller one by subtraction.
//
// A count is the size of a set of responses, and so a vector of ones and zeros. Whatever a reader gets by adding and
// subtracting counts lies in the span of those vectors. If the span held a set of k responses, each of them would have a
// leverage (a diagonal entry of the projection onto the span) of at least 1/k. So while every leverage stays under 1/4,
// no set of one to four can be worked out, however the groups nest or cross.
import { groupBy } from "../../core/collections.js";

export const SMALLEST_COUNT = 5;
const LEVERAGE_LIMIT = 1 / (SMALLEST_COUNT - 1) - 1e-9;

/** Null if the set's count is unsafe beside those admitted so far. If not, a function that admits it. */
export type Guard<Item> = (isIn: (item: Item) => boolean) => (() => void) | null;

/** The count of all the items is taken as known. Items with one `cellOf` must be alike to every set that is tried. */
export function guardOver<Item>(items: readonly Item[], cellOf: (item: Item) => unknown): Guard<Item> {
  const cells = [...groupBy(items, cellOf).values()];
  const leverages = new Float64Array(cells.length);
  const basis: Float64Array[] = [];
  const dot = (a: Float64Array, b: Float64Array): number => {
    let total = 0;
    for (let at = 0; at < cells.length; at++) total += cells[at]!.length * a[at]! * b[at]!;
    return total;
  };
  const guard: Guard<Item> = (isIn) => {
    const vector = Float64Array.from(cells, ([item]) => Number(isIn(item!)));
    for (const known of basis) {
      const overlap = dot(vector, known);
      if (overlap !== 0) for (let at = 0; at < cells.length; at++) vector[at]! -= overlap * known[at]!;
    }
    const length = Math.sqrt(dot(vector, vector));
    if (length < 1e-6) return () => {};
    const unit = vector.map((value) => value / length);
    if (unit.some((value, at) => leverages[at]! + value ** 2 > LEVERAGE_LIMIT)) return null;
    return () => {
      basis.push(unit);
      for (const [at, value] of unit.entries()) leverages[at]! += value ** 2;
    };
  };
  return admit([guard], () => true) ? guard : () => null;
}

/** Admits the set to all of the guards, or to none. */
export function admit<Item>(guards: readonly Guard<Item>[], isIn: (item: Item) => boolean): boolean {
  const steps = guards.map((guard) => guard(isIn));
  if (steps.includes(null)) return false;
  for (const step of steps) step!();
  return true;
}
