// Euclidean geometry in double precision. Distances are sums of squared differences, not differences of dot products,
// so that equal points are exactly 0 apart and close calls fall as they do in scikit-learn.

export type Point = Float64Array;

export function squaredDistance(a: Point, b: Point): number {
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < a.length; i += 2) {
    const x = a[i]! - b[i]!;
    const y = a[i + 1]! - b[i + 1]!;
    even += x * x;
    odd += y * y;
  }
  return even + odd + (i < a.length ? (a[i]! - b[i]!) ** 2 : 0);
}

export function centroid(points: readonly Point[]): Point {
  const total = new Float64Array(points[0]!.length);
  for (const point of points) for (let i = 0; i < total.length; i++) total[i]! += point[i]!;
  return total.map((x) => x / points.length);
}

/** The index below `count` with the least cost, and the first of equals. */
export function cheapest(count: number, cost: (index: number) => number): number {
  let best = 0;
  let least = Infinity;
  for (let index = 0; index < count; index++) {
    const value = cost(index);
    if (value < least) {
      best = index;
      least = value;
    }
  }
  return best;
}

export function nearest(point: Point, centres: readonly Point[]): number {
  return cheapest(centres.length, (index) => squaredDistance(point, centres[index]!));
}

/** By the first coordinate that differs. */
export function comparePoints(a: Point, b: Point): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i]! - b[i]!;
  return 0;
}

/** The squared distance of every pair, stored once. */
export class PairTable {
  readonly size: number;
  private readonly values: Float64Array;

  constructor(points: readonly Point[]) {
    this.size = points.length;
    this.values = new Float64Array((this.size * (this.size + 1)) / 2);
    for (let i = 0; i < this.size; i++) {
      for (let j = 0; j < i; j++) this.set(i, j, squaredDistance(points[i]!, points[j]!));
    }
  }

  get(i: number, j: number): number {
    return this.values[cell(i, j)]!;
  }

  set(i: number, j: number, value: number): void {
    this.values[cell(i, j)] = value;
  }

  row(i: number): Float64Array {
    const row = new Float64Array(this.size);
    for (let j = 0; j < row.length; j++) row[j] = this.get(i, j);
    return row;
  }

  /** The squared distance from a point to its `rank`th nearest, itself being the first. */
  reach(i: number, rank: number): number {
    return this.row(i).sort()[Math.min(rank, this.size) - 1]!;
  }
}

function cell(i: number, j: number): number {
  return i > j ? ((i * (i + 1)) >>> 1) + j : ((j * (j + 1)) >>> 1) + i;
}

/** Of sorted points: each one once, and for every point its place among those. */
export function distinct(sorted: readonly Point[]): { unique: Point[]; places: number[] } {
  const unique: Point[] = [];
  const places = sorted.map((point, index) => {
    if (index === 0 || comparePoints(point, sorted[index - 1]!) !== 0) unique.push(point);
    return unique.length - 1;
  });
  return { unique, places };
}
