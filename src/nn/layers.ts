// Architectures name their layers and leave it to a `Layers` to say what a layer is. That is how one definition of
// each architecture serves fp32, int8 and training.

import { memoize } from "../core/collections.js";
import { constant, op, type Value } from "./graph.js";
import { add, gelu, layerNorm, matMul } from "./ops.js";
import { type QuantizedRows, quantizedProduct, quantizeRows, quantizeWeight } from "./quantize.js";
import type { Weights } from "./weights.js";

export type Precision = "int8" | "fp32";

/** Each takes the name of a PyTorch module, and rows of [count, width]. */
export interface Layers {
  /** An embedding table. */
  table(name: string): Value;
  norm(name: string, x: Value, epsilon: number): Value;
  linear(name: string, x: Value): Value;
  linearGelu(name: string, x: Value): Value;
}

export function floatLayers(weights: Weights): Layers {
  const parameter = memoize((name: string): Value => {
    const { data, dims } = weights.tensor(name);
    return constant(data, dims);
  });
  const linear = (name: string, x: Value): Value =>
    add(matMul(x, parameter(`${name}.weight`), { transposeB: true }), parameter(`${name}.bias`));
  return {
    table: (name) => parameter(`${name}.weight`),
    norm: (name, x, epsilon) => layerNorm(x, parameter(`${name}.weight`), parameter(`${name}.bias`), epsilon),
    linear,
    linearGelu: (name, x) => gelu(linear(name, x)),
  };
}

export function int8Layers(weights: Weights): Layers {
  // Query, key and value read the same rows, and DeBERTa uses a weight twice.
  const rows = memoize<Value, QuantizedRows>(quantizeRows);
  const weight = memoize((name: string) => quantizeWeight(weights.tensor(`${name}.weight`)));
  const bias = (name: string): Value => constant(weights.tensor(`${name}.bias`).data);
  const product = (name: string, x: Value): Value => quantizedProduct(rows(x), weight(name));
  return {
    ...floatLayers(weights),
    linear: (name, x) => add(product(name, x), bias(name)),
    // The tanh form of GELU is faster, and off by far less than one level of the rounding that follows.
    linearGelu: (name, x) => op("FastGelu", [product(name, x), bias(name)]),
  };
}
