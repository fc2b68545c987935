import { sigmoid } from "./vectors.js";

const STEPS = 50;
/** Keeps the weights finite when the classes can be told apart without error. */
const RIDGE = 0.01;

export interface LogisticExample {
  /** Include a constant 1 for an intercept. */
  features: readonly number[];
  positive: boolean;
}

/** Logistic regression on a handful of features, by Newton's method. */
export function fitLogistic(examples: readonly LogisticExample[]): number[] {
  let weights = examples[0]!.features.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight) => RIDGE * weight);
    const hessian = weights.map((_, i) => weights.map((_, j): number => (i === j ? RIDGE : 0)));
    for (const { features, positive } of examples) {
      const p = sigmoid(features.reduce((logit, feature, i) => logit + feature * weights[i]!, 0));
      features.forEach((a, i) => {
        gradient[i]! += (p - Number(positive)) * a;
        for (const [j, b] of features.entries()) hessian[i]![j]! += p * (1 - p) * a * b;
      });
    }
    const change = solve(hessian, gradient);
    // A full step can overshoot far from the optimum.
    const damping = Math.min(1, 3 / Math.hypot(...change));
    weights = weights.map((weight, i) => weight - damping * change[i]!);
  }
  return weights;
}

/** Gauss-Jordan elimination. A positive definite matrix needs no pivoting. */
function solve(matrix: readonly (readonly number[])[], right: readonly number[]): number[] {
  let rows = matrix.map((row, i) => [...row, right[i]!]);
  for (let i = 0; i < rows.length; i++) {
    const pivot = rows[i]!.map((value) => value / rows[i]![i]!);
    rows = rows.map((row, r) => (r === i ? pivot : row.map((value, c) => value - row[i]! * pivot[c]!)));
  }
  return rows.map((row) => row.at(-1)!);
}
