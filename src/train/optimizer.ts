// AdamW (Loshchilov and Hutter 2019) with PyTorch's defaults, and gradients clipped to a length of 1.

import { dot } from "../nn/vectors.js";

const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;
const WEIGHT_DECAY = 0.01;
const WARM_UP = 0.06;

export interface OptimizerState {
  /** Steps taken so far. */
  step: number;
  values: Float32Array;
  /** Running means of the gradient, and of its square. */
  first: Float32Array;
  second: Float32Array;
}

export function startOptimizer(values: Float32Array): OptimizerState {
  return { step: 0, values, first: new Float32Array(values.length), second: new Float32Array(values.length) };
}

/** A share of the peak rate: up in a line during the warm-up, then down in a line. */
export function schedule(step: number, steps: number): number {
  const warmUp = Math.ceil(WARM_UP * steps);
  return step < warmUp ? (step + 1) / warmUp : (steps - step) / (steps - warmUp);
}

export function adamW(state: OptimizerState, gradient: Float32Array, rate: number): void {
  const { values, first, second } = state;
  state.step++;
  const clip = Math.min(1, 1 / (Math.sqrt(dot(gradient, gradient)) + 1e-6));
  const stride = rate / (1 - BETA1 ** state.step);
  const correction = 1 / (1 - BETA2 ** state.step);
  const kept = 1 - rate * WEIGHT_DECAY;
  for (let i = 0; i < values.length; i++) {
    const slope = clip * gradient[i]!;
    const mean = BETA1 * first[i]! + (1 - BETA1) * slope;
    const square = BETA2 * second[i]! + (1 - BETA2) * slope * slope;
    first[i] = mean;
    second[i] = square;
    values[i] = kept * values[i]! - (stride * mean) / (Math.sqrt(correction * square) + EPSILON);
  }
}
