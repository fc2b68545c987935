// A model with its trainable parameters, and the graph that gives a batch's loss and gradient.

import { sum } from "../core/collections.js";
import { gradients } from "../nn/gradients.js";
import { op, type Tensor } from "../nn/graph.js";
import { packedFeeds, packedLayout } from "../nn/layout.js";
import { type Adaptation, type TrainableSettings, trainableLayers } from "../nn/lora.js";
import { createPool } from "../nn/runtime/pool.js";
import { batchFeeds, forward, type Head, type Transformer } from "../nn/transformer.js";
import { isPairLoss, type LossName, lossTerms } from "./losses.js";
import type { Shard, Step } from "./plan.js";

export interface LearnerSettings extends Omit<TrainableSettings, "width"> {
  head: Head;
  loss: LossName;
  threads?: number;
}

export interface Learner {
  /** Every parameter, end to end. It starts as zeros. */
  values: Float32Array;
  /** Views of `values`. */
  adaptation: Adaptation;
  /** The weighted mean of the loss, and its gradient in the layout of `values`. */
  gradient(step: Step): Promise<{ loss: number; gradient: Float32Array }>;
  close(): Promise<void>;
}

export async function createLearner(model: Transformer, settings: LearnerSettings): Promise<Learner> {
  const { head, loss, outputs, scale, threads } = settings;
  const { body, top, parameters } = trainableLayers(model.weights, { ...settings, width: model.config.hidden_size });
  const terms = lossTerms(loss, forward(model, head, packedLayout(), body, top));
  const names = [...parameters.keys()];
  const slopes = gradients(
    terms,
    names.map((name) => parameters.get(name)!.value),
  );
  const slopeOutputs = Object.fromEntries(slopes.map((slope, index) => [`slope${index}`, slope]));
  const pool = await createPool({ loss: op("ReduceSum", [terms]), ...slopeOutputs }, { threads, keepsMemory: true });

  // Shared memory, so that the main thread need not copy the parameters to each worker.
  const sizes = names.map((name) => parameters.get(name)!.dims.reduce((product, size) => product * size));
  const offsets = sizes.map((_, index) => sum(sizes.slice(0, index)));
  const values = new Float32Array(new SharedArrayBuffer(4 * sum(sizes)));
  const tensors = new Map(
    names.map((name, index) => {
      const data = values.subarray(offsets[index], offsets[index]! + sizes[index]!);
      return [name, { data, dims: parameters.get(name)!.dims }];
    }),
  );

  function feeds(shard: Shard): Record<string, Tensor> {
    const sequences = shard.flatMap((unit) => unit.sequences);
    return {
      ...batchFeeds(model, head, sequences),
      ...packedFeeds(sequences.map(({ ids }) => ids.length)),
      ...labelFeeds(shard, isPairLoss(loss) ? null : outputs),
      ...Object.fromEntries(tensors),
    };
  }

  return {
    values,
    adaptation: { scale, tensors },
    async gradient(step) {
      const results = await Promise.all(step.map((shard) => pool.run(feeds(shard))));
      // The softmax losses have one term for each target; the others one for each cell.
      const byTarget = loss === "cross-entropy" || loss === "softmax";
      const cells = step.flat().flatMap((unit) => unit.terms);
      const share = 1 / (sum(cells.map(({ weight, target }) => weight * (byTarget ? target : 1))) || 1);
      const gradient = new Float32Array(values.length);
      for (const result of results) {
        offsets.forEach((offset, index) => {
          const { data } = result[`slope${index}`]!;
          for (let i = 0; i < data.length; i++) gradient[offset + i]! += share * data[i]!;
        });
      }
      return { loss: share * sum(results.map((result) => result.loss!.data[0]!)), gradient };
    },
    close: pool.close,
  };
}

/** Stacks the units' rows. Without a number of columns the matrix is square, and each unit is a block on its diagonal. */
function labelFeeds(shard: Shard, columns: number | null): Record<string, Tensor> {
  const rows = sum(shard.map((unit) => unit.rows));
  const dims = [rows, columns ?? rows] as const;
  const targets = new Float32Array(rows * dims[1]);
  const weights = new Float32Array(targets.length);
  let first = 0;
  for (const unit of shard) {
    for (const { row, column, target, weight } of unit.terms) {
      const cell = (first + row) * dims[1] + (columns === null ? first : 0) + column;
      targets[cell] = target;
      weights[cell] = weight;
    }
    first += unit.rows;
  }
  return { targets: { data: targets, dims }, weights: { data: weights, dims } };
}
