// How a model does on held-out units, by the int8 path that it will run on.

import { mean, sum, topIndices } from "../core/collections.js";
import { pearson } from "../core/statistics.js";
import { createNetwork, type NetworkOptions, type RunOptions } from "../nn/network.js";
import type { Head, Transformer } from "../nn/transformer.js";
import { dot, normalize, softmax } from "../nn/vectors.js";
import { averagePrecision } from "../research/metrics/binary.js";
import type { Term, Unit } from "./examples.js";
import { isPairLoss, type LossName } from "./losses.js";

export type Scores = Record<string, number>;

/** A cell that has a target, with the row of outputs that it is in. For an encoder that row holds cosines. */
export interface Predicted extends Term {
  outputs: Float32Array;
}

export async function predict(
  model: Transformer,
  head: Head,
  units: readonly Unit[],
  options: NetworkOptions & RunOptions,
): Promise<Predicted[]> {
  const network = await createNetwork(model, head, { threads: options.threads });
  const sequences = units.flatMap((unit) => unit.sequences);
  const results = await network.run(sequences, { signal: options.signal }).finally(network.close);
  let next = 0;
  return units.flatMap(({ sequences, rows, terms }) => {
    const own = sequences.map(() => results[next++]!);
    if (head === "mean" || head === "first") {
      const vectors = own.map(normalize);
      const cosines = vectors.map((a) => Float32Array.from(vectors, (b) => dot(a, b)));
      return terms.map((term) => ({ ...term, outputs: cosines[term.row]! }));
    }
    const width = own[0]!.length / rows;
    return terms.map((term) => ({ ...term, outputs: own[0]!.subarray(term.row * width, (term.row + 1) * width) }));
  });
}

export function scoreCells(cells: readonly Predicted[], loss: LossName, labels: readonly string[]): Scores {
  if (isPairLoss(loss)) {
    const judged = cells.map(({ outputs, column, target }) => ({ score: outputs[column]!, positive: target > 0.5 }));
    return { "average precision": averagePrecision(judged) };
  }
  if (loss === "regression") {
    const first = cells.filter(({ column }) => column === 0);
    const [predicted, wanted] = [first.map(({ outputs }) => outputs[0]!), first.map(({ target }) => target)];
    return { pearson: pearson(predicted, wanted) };
  }
  const decided = cells.filter(({ target }) => target > 0.5);
  const judged = decided.map(({ outputs, column }) => ({ score: softmax(outputs)[1]!, positive: column === 1 }));
  return {
    loss: logLoss(cells, 1),
    accuracy: mean(decided.map(({ outputs, column }) => Number(topIndices(outputs, 1)[0] === column))),
    [`average precision (${labels[1]})`]: averagePrecision(judged),
  };
}

function logLoss(cells: readonly Predicted[], temperature: number): number {
  const losses = cells.map(({ outputs, column, target }) =>
    target ? -target * Math.log(softmax(outputs.map((logit) => logit / temperature))[column]!) : 0,
  );
  return sum(losses) / sum(cells.map(({ target }) => target));
}

/** What to divide a classifier's logits by, for its probabilities to be right on average (Guo et al. 2017). */
export function fitTemperature(cells: readonly Predicted[]): number {
  const candidates = Array.from({ length: 51 }, (_, i) => (10 + i) / 20);
  const fits = candidates.map((temperature) => -logLoss(cells, temperature));
  return candidates[topIndices(fits, 1)[0]!]!;
}
