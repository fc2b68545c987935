// The operators that architectures are written in, with ONNX's meaning.

import { ints, op, scalar, type Value } from "./graph.js";

type Operand = Value | number;

function binary(type: string): (a: Operand, b: Operand) => Value {
  return (a, b) => op(type, [typeof a === "number" ? scalar(a) : a, typeof b === "number" ? scalar(b) : b]);
}

export const add = binary("Add");
export const sub = binary("Sub");
export const mul = binary("Mul");
export const div = binary("Div");
export const max = binary("Max");

export const gelu = (x: Value): Value => op("Gelu", [x]);
export const tanh = (x: Value): Value => op("Tanh", [x]);
export const softplus = (x: Value): Value => op("Softplus", [x]);
export const relu = (x: Value): Value => op("Relu", [x]);

/** Along the last axis. */
export const softmax = (x: Value): Value => op("Softmax", [x]);

export const logSoftmax = (x: Value): Value => op("LogSoftmax", [x]);
/** Along the last axis, which is kept with size 1. */
export const sumLast = (x: Value): Value => op("ReduceSum", [x, ints(-1)]);
export const meanLast = (x: Value): Value => op("ReduceMean", [x, ints(-1)]);

export interface MatMulOptions {
  transposeA?: boolean;
  transposeB?: boolean;
  scale?: number;
}

/** `scale · a · b` over the last two axes, as one fused operator. */
export function matMul(a: Value, b: Value, { transposeA, transposeB, scale = 1 }: MatMulOptions = {}): Value {
  return op("FusedMatMul", [a, b], { transA: transposeA ? 1 : 0, transB: transposeB ? 1 : 0, alpha: { float: scale } });
}

/** A 0 keeps that axis's size, and a -1 takes what is left. */
export function reshape(x: Value, ...shape: readonly (number | Value)[]): Value {
  return op("Reshape", [x, ints(...shape)]);
}

export function transpose(x: Value, ...order: readonly number[]): Value {
  return op("Transpose", [x], { perm: order });
}

/** The rows of a table at the given indices. */
export function gather(table: Value, indices: Value): Value {
  return op("Gather", [table, indices]);
}

/** `x[..., start:end]` */
export function sliceLast(x: Value, start: Value, end: Value): Value {
  return op("Slice", [x, start, end, ints(-1)]);
}

/** Over the last axis. */
export function layerNorm(x: Value, gain: Value, bias: Value, epsilon: number): Value {
  return op("LayerNormalization", [x, gain, bias], { epsilon: { float: epsilon } });
}
