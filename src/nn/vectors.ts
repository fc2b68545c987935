// Arithmetic on what a network returns.

export type Vector = Float32Array;

export function dot(a: Vector, b: Vector): number {
  // Two sums, so that one addition need not wait for the one before it.
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < a.length; i += 2) {
    even += a[i]! * b[i]!;
    odd += a[i + 1]! * b[i + 1]!;
  }
  return even + odd + (i < a.length ? a[i]! * b[i]! : 0);
}

/** A linear model's output. `features` may be longer than `weights`. */
export function weigh(weights: ArrayLike<number>, features: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) total += weights[i]! * features[i]!;
  return total;
}

/** Scales to length 1. The zero vector stays as it is. */
export function normalize(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  const unit = new Float32Array(vector.length);
  for (let i = 0; i < unit.length; i++) unit[i] = vector[i]! / length;
  return unit;
}

/** Each weight is 1 by default. */
export function weightedSum(vectors: readonly Vector[], weights?: readonly number[]): Vector {
  const total = new Float32Array(vectors[0]?.length ?? 0);
  for (let index = 0; index < vectors.length; index++) {
    const [vector, weight] = [vectors[index]!, weights?.[index] ?? 1];
    for (let i = 0; i < total.length; i++) total[i]! += weight * vector[i]!;
  }
  return total;
}

export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

export function softmax(logits: ArrayLike<number>): number[] {
  const values = Array.from(logits);
  const largest = Math.max(...values);
  const powers = values.map((logit) => Math.exp(logit - largest));
  const total = powers.reduce((sum, power) => sum + power, 0);
  return powers.map((power) => power / total);
}

/** The dot product of each row with each column, row after row. */
export function dotTable(rows: readonly Vector[], columns: readonly Vector[]): Float32Array {
  const table = new Float32Array(rows.length * columns.length);
  const whole = columns.length - (columns.length % 4);
  rows.forEach((row, r) => {
    const offset = r * columns.length;
    // Four columns at a time read the row once and keep the processor's adders busy.
    for (let c = 0; c < whole; c += 4) {
      const [a, b, d, e] = [columns[c]!, columns[c + 1]!, columns[c + 2]!, columns[c + 3]!];
      let sumA = 0;
      let sumB = 0;
      let sumD = 0;
      let sumE = 0;
      for (let i = 0; i < row.length; i++) {
        const x = row[i]!;
        sumA += x * a[i]!;
        sumB += x * b[i]!;
        sumD += x * d[i]!;
        sumE += x * e[i]!;
      }
      table[offset + c] = sumA;
      table[offset + c + 1] = sumB;
      table[offset + c + 2] = sumD;
      table[offset + c + 3] = sumE;
    }
    for (let c = whole; c < columns.length; c++) table[offset + c] = dot(row, columns[c]!);
  });
  return table;
}

/** Takes away a share of the vectors' mean, which is what they all have in common, and scales them to length 1 again. */
export function centre(vectors: readonly Vector[], share = 1): Vector[] {
  const common = new Float64Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) for (let i = 0; i < common.length; i++) common[i]! += vector[i]!;
  return vectors.map((vector) => {
    const rest = new Float32Array(vector.length);
    for (let i = 0; i < rest.length; i++) rest[i] = vector[i]! - (share * common[i]!) / vectors.length;
    return normalize(rest);
  });
}
