import type { Tensor } from "./graph.js";

/** A model's parameters under their PyTorch names, as float32. */
export interface Weights {
  readonly names: readonly string[];
  shape(name: string): readonly number[];
  tensor(name: string): Tensor<Float32Array>;
  /** One row of a matrix. Word embeddings are most of a model's size, and a run needs few of them. */
  row(name: string, index: number): Float32Array;
}
