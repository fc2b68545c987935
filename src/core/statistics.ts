import { mean, sum } from "./collections.js";
import { seededRandom } from "./random.js";

export function pearson(a: readonly number[], b: readonly number[]): number {
  const [x, y] = [a, b].map((values) => {
    const centre = mean(values);
    return values.map((value) => value - centre);
  }) as [number[], number[]];
  const product = (p: number[], q: number[]): number => sum(p.map((value, i) => value * q[i]!));
  return product(x, y) / (Math.sqrt(product(x, x) * product(y, y)) || 1);
}

/** A value with the bounds of its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export const Z_95 = 1.959964;

/** Wilson's interval for a share, which stays inside 0 to 1 however few the cases. */
export function wilson(share: number, size: number): Estimate {
  if (size === 0) return { value: 0, low: 0, high: 1 };
  const pull = Z_95 ** 2 / size;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((share * (1 - share) + pull / 4) / size)) / (1 + pull);
  return { value: share, low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}

/** A percentile bootstrap. Where cases depend on each other, pass them in groups. */
export function bootstrap<Item>(items: readonly Item[], measure: (items: Item[]) => number, draws = 1000): Estimate {
  const random = seededRandom(1);
  const values = Array.from({ length: draws }, () =>
    measure(items.map(() => items[Math.floor(random() * items.length)]!)),
  ).sort((a, b) => a - b);
  return {
    value: measure([...items]),
    low: values[Math.floor(0.025 * draws)]!,
    high: values[Math.floor(0.975 * draws)]!,
  };
}
