// Low-rank adaptation (Hu et al. 2021): a frozen weight W acts as W + scale · B · A, and only A and B are trained.

import { memoize } from "../core/collections.js";
import { constant, input, ints, op, type Tensor, type Value, withGradient } from "./graph.js";
import { floatLayers, type Layers, type Precision } from "./layers.js";
import { add, gelu, matMul } from "./ops.js";
import { quantizedProduct, quantizeRows, quantizeWeight } from "./quantize.js";
import type { Weights } from "./weights.js";

/** What training changes: `<module>.lora_A.weight` and `lora_B.weight`, and whole tensors of a head. */
export interface Adaptation {
  scale: number;
  tensors: ReadonlyMap<string, Tensor<Float32Array>>;
}

/** The weights with an adaptation folded in, so that it costs nothing at inference. */
export function adaptWeights(base: Weights, { scale, tensors }: Adaptation): Weights {
  return {
    names: [...new Set([...base.names, ...tensors.keys()])],
    shape: (name) => tensors.get(name)?.dims ?? base.shape(name),
    row: base.row,
    tensor(name) {
      const [a, b] = ["A", "B"].map((side) => tensors.get(name.replace(/\.weight$|$/, `.lora_${side}.weight`)));
      const weight = tensors.get(name) ?? base.tensor(name);
      return a && b && name.endsWith(".weight") ? addProduct(weight, b, a, scale) : weight;
    },
  };
}

type Matrix = Tensor<Float32Array>;

function addProduct(weight: Matrix, b: Matrix, a: Matrix, scale: number): Matrix {
  const [rank, width] = a.dims as [number, number];
  const data = weight.data.slice();
  const zeros = new Float32Array(width);
  const rowOfA = Array.from({ length: rank }, (_, r) => a.data.subarray(r * width, (r + 1) * width));
  for (let output = 0; output < b.dims[0]!; output++) {
    const row = data.subarray(output * width, (output + 1) * width);
    const factor = (r: number): number => (r < rank ? scale * b.data[output * rank + r]! : 0);
    // Four ranks at a time write the row a quarter as often.
    for (let r = 0; r < rank; r += 4) {
      const [p, q, s, t] = [factor(r), factor(r + 1), factor(r + 2), factor(r + 3)];
      const [w, x, y, z] = [rowOfA[r]!, rowOfA[r + 1] ?? zeros, rowOfA[r + 2] ?? zeros, rowOfA[r + 3] ?? zeros];
      for (let i = 0; i < width; i++) row[i]! += p * w[i]! + q * x[i]! + s * y[i]! + t * z[i]!;
    }
  }
  return { data, dims: weight.dims };
}

export interface TrainableSettings {
  rank: number;
  scale: number;
  precision: Precision;
  /** The number of values that the head gives. */
  outputs: number;
  width: number;
  /** This many of the lowest blocks are left as they are, and no gradient is computed for them. Default: 0. */
  frozenBlocks?: number;
}

export interface TrainableLayers {
  body: Layers;
  top: Layers;
  /** Filled as the layers are used. Each parameter is an input of the graph, under its name. */
  parameters: Map<string, { value: Value; dims: number[] }>;
}

export const blockOf = (name: string): number => Number(/\.layer\.(\d+)\./.exec(name)?.[1]);

/** LoRA on every linear layer of the body; on top, a classifier that is trained whole. */
export function trainableLayers(weights: Weights, settings: TrainableSettings): TrainableLayers {
  const { rank, scale, precision, outputs, width, frozenBlocks = 0 } = settings;
  const parameters: TrainableLayers["parameters"] = new Map();
  const parameter = (name: string, ...dims: number[]): Value => {
    if (!parameters.has(name)) parameters.set(name, { value: input(name), dims });
    return parameters.get(name)!.value;
  };
  const float = floatLayers(weights);
  const frozen = precision === "int8" ? frozenInt8(weights) : float.linear;

  const adapted: Layers["linear"] = (name, x) => {
    if (blockOf(name) < frozenBlocks) return frozen(name, x);
    const [rows, columns] = weights.shape(`${name}.weight`) as [number, number];
    const narrow = matMul(x, parameter(`${name}.lora_A.weight`, rank, columns), { transposeB: true, scale });
    return add(frozen(name, x), matMul(narrow, parameter(`${name}.lora_B.weight`, rows, rank), { transposeB: true }));
  };
  const whole: Layers["linear"] = (name, x) => {
    if (!name.startsWith("classifier") && weights.names.includes(`${name}.weight`)) return float.linear(name, x);
    const rows = name.endsWith("dense") ? width : outputs;
    const product = matMul(x, parameter(`${name}.weight`, rows, width), { transposeB: true });
    const bias = parameter(`${name}.bias`, rows);
    const spread = op("Expand", [bias, op("Shape", [product])]);
    return add(
      product,
      withGradient(spread, bias, (gradient) => op("ReduceSum", [gradient, ints(0)], { keepdims: 0 })),
    );
  };
  const activate = (x: Value): Value => (precision === "int8" ? op("FastGelu", [x]) : gelu(x));
  return {
    body: { ...float, linear: adapted, linearGelu: (name, x) => activate(adapted(name, x)) },
    top: { ...float, linear: whole, linearGelu: (name, x) => gelu(whole(name, x)) },
    parameters,
  };
}

/** A frozen layer whose products are int8 in both directions, as in SwitchBack (Wortsman et al. 2023). */
function frozenInt8(weights: Weights): Layers["linear"] {
  const rows = memoize(quantizeRows);
  const layer = memoize((name: string) => {
    const weight = weights.tensor(`${name}.weight`);
    const bias = constant(weights.tensor(`${name}.bias`).data);
    return { forward: quantizeWeight(weight), backward: quantizeWeight(transposed(weight)), bias };
  });
  return (name, x) => {
    const { forward, backward, bias } = layer(name);
    const result = add(quantizedProduct(rows(x), forward), bias);
    return withGradient(result, x, (gradient) => quantizedProduct(rows(gradient), backward));
  };
}

function transposed({ data, dims }: Matrix): Matrix {
  const [rows, columns] = dims as [number, number];
  const flipped = new Float32Array(data.length);
  for (let r = 0; r < rows; r++) for (let c = 0; c < columns; c++) flipped[c * rows + r] = data[r * columns + c]!;
  return { data: flipped, dims: [columns, rows] };
}
