// Every loss takes a matrix of outputs with a target and a weight for each cell, and gives the terms to be summed.
// For an encoder the matrix is the cosine of each text with each other; a weight of 0 leaves a cell out.

import { input, op, type Value } from "../nn/graph.js";
import { add, logSoftmax, matMul, mul, relu, softplus, sub } from "../nn/ops.js";

const TEMPERATURE = 0.07;
/** The cosine at which the logistic loss is undecided. */
const MIDPOINT = 0.6;
/** In cosine distance, as in sentence-transformers' ContrastiveLoss. */
const MARGIN = 0.5;

type Loss = (outputs: Value, targets: Value, weights: Value) => Value;

const square = (x: Value): Value => mul(x, x);
const squaredError: Loss = (outputs, targets, weights) => mul(square(sub(outputs, targets)), weights);
const crossEntropy: Loss = (logits, targets, weights) => mul(logSoftmax(logits), mul(mul(targets, weights), -1));

/** Binary cross-entropy on the cosine: the contrastive loss of Alshomary et al., as their reproduction describes it. */
const logistic: Loss = (cosines, targets, weights) => {
  const logits = mul(sub(cosines, MIDPOINT), 1 / TEMPERATURE);
  return mul(sub(softplus(logits), mul(logits, targets)), weights);
};

/** Each text must pick its matches out of the texts that it is labelled against: the thesis's contrastive loss. */
const softmax: Loss = (cosines, targets, weights) => {
  const unlabelled = mul(sub(op("Sign", [weights]), 1), 1e4);
  return crossEntropy(add(mul(cosines, 1 / TEMPERATURE), unlabelled), targets, weights);
};

/** Hadsell et al. 2006. */
const margin: Loss = (cosines, targets, weights) => {
  const distances = sub(1, cosines);
  const pulled = mul(square(distances), targets);
  const pushed = mul(square(relu(sub(MARGIN, distances))), sub(1, targets));
  return mul(add(pulled, pushed), mul(weights, 0.5));
};

export const PAIR_LOSSES = { cosine: squaredError, logistic, softmax, margin } satisfies Record<string, Loss>;

/** Cross-entropy also serves token tagging, with a row for each token, and distillation, with a teacher's targets. */
const HEAD_LOSSES = { "cross-entropy": crossEntropy, regression: squaredError } satisfies Record<string, Loss>;

export type PairLossName = keyof typeof PAIR_LOSSES;
export type LossName = PairLossName | keyof typeof HEAD_LOSSES;

export function isPairLoss(name: string): name is PairLossName {
  return Object.hasOwn(PAIR_LOSSES, name);
}

export function lossTerms(name: LossName, outputs: Value): Value {
  const [targets, weights] = [input("targets"), input("weights")];
  if (!isPairLoss(name)) return HEAD_LOSSES[name](outputs, targets, weights);
  const vectors = op("LpNormalization", [outputs]);
  return PAIR_LOSSES[name](matMul(vectors, vectors, { transposeB: true }), targets, weights);
}
