// int8 matrix products whose result for a row depends on that row alone. ONNX Runtime's DynamicQuantizeMatMul takes
// one scale for the whole batch, which would make a text's vector depend on the texts beside it.

import { constant, ints, op, scalar, type Tensor, type Value } from "./graph.js";
import { max, mul, reshape } from "./ops.js";

/** AVX2 without VNNI adds two byte products in 16 bits: 2 × 255 × 64 still fits, full-range weights would not. */
const WEIGHT_LIMIT = 64;
/** GELU never falls below -0.17, so its output needs few of the 256 levels below zero. */
const GELU = { lowest: 0.17, zero: 16 };

export interface QuantizedWeight {
  /** [inputs, outputs] */
  levels: Value;
  /** One for each output. */
  scales: Value;
}

export interface QuantizedRows {
  levels: Value;
  zero: Value;
  /** [rows, 1] */
  scales: Value;
}

/** Takes a weight in PyTorch's layout, [outputs, inputs]. */
export function quantizeWeight({ data, dims }: Tensor<Float32Array>): QuantizedWeight {
  const [outputs, inputs] = dims as [number, number];
  const levels = new Int8Array(data.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = data.subarray(output * inputs, (output + 1) * inputs);
    let largest = 1e-20;
    for (let i = 0; i < inputs; i++) largest = Math.max(largest, Math.abs(row[i]!));
    scales[output] = largest / WEIGHT_LIMIT;
    const inverse = WEIGHT_LIMIT / largest;
    for (let i = 0; i < inputs; i++) levels[i * outputs + output] = Math.floor(row[i]! * inverse + 0.5);
  }
  return { levels: constant(levels, [inputs, outputs]), scales: constant(scales) };
}

/** Turns [rows, width] into bytes, with a scale for each row. */
export function quantizeRows(x: Value): QuantizedRows {
  const afterGelu = x.kind === "operation" && x.type === "FastGelu";
  const zero = constant(Uint8Array.of(afterGelu ? GELU.zero : 128), []);
  const peaks = op("ReduceMax", [afterGelu ? x : op("Abs", [x]), ints(1)], { keepdims: 0 });
  const scales = afterGelu
    ? max(mul(peaks, 1 / (255 - GELU.zero)), GELU.lowest / GELU.zero)
    : max(mul(peaks, 1 / 127), 1e-20);
  const zeros = op("Expand", [zero, op("Shape", [scales])]);
  return { levels: op("QuantizeLinear", [x, scales, zeros], { axis: 0 }), zero, scales: reshape(scales, -1, 1) };
}

export function quantizedProduct(x: QuantizedRows, weight: QuantizedWeight): Value {
  return mul(op("MatMulIntegerToFloat", [x.levels, weight.levels, scalar(1), weight.scales, x.zero]), x.scales);
}
