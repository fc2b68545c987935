// Reverse-mode differentiation. The gradient of a graph is more graph, so a training step is one run of the runtime.
// Shapes aren't known while a graph is built, so an operand that needs a gradient must not be broadcast.

import { ints, type Operation, op, scalar, sortValues, type Value } from "./graph.js";
import { add, div, matMul, meanLast, mul, sub, sumLast, transpose } from "./ops.js";

/** From the gradient of an operation's result, the gradients of its first inputs. */
type Rule = (gradient: Value, inputs: readonly [Value, Value, Value], result: Operation) => Value[];

const geluRule: Rule = (gradient, [x]) => {
  const scaled = mul(x, Math.SQRT1_2);
  const bell = mul(scaled, op("Exp", [sub(Math.log(2 / Math.sqrt(Math.PI)), mul(scaled, scaled))]));
  return [mul(gradient, mul(add(add(op("Erf", [scaled]), bell), 1), 0.5))];
};

const RULES: Record<string, Rule> = {
  Add: (gradient) => [gradient, gradient],
  Sub: (gradient) => [gradient, op("Neg", [gradient])],
  Mul: (gradient, [a, b]) => [mul(gradient, b), mul(gradient, a)],
  Relu: (gradient, _, y) => [mul(gradient, op("Sign", [y]))],
  Tanh: (gradient, _, y) => [mul(gradient, sub(1, mul(y, y)))],
  Softplus: (gradient, [x]) => [mul(gradient, op("Sigmoid", [x]))],
  Gelu: geluRule,
  FastGelu: geluRule,
  Softmax: (gradient, _, y) => [mul(y, sub(gradient, sumLast(mul(gradient, y))))],
  LogSoftmax: (gradient, _, y) => [sub(gradient, mul(op("Exp", [y]), sumLast(gradient)))],
  LpNormalization: (gradient, [x], y) => [div(sub(gradient, mul(y, sumLast(mul(gradient, y)))), sumLast(mul(x, y)))],
  Reshape: (gradient, [x]) => [op("Reshape", [gradient, op("Shape", [x])])],
  Transpose(gradient, _, { attributes }) {
    const order = attributes.perm as number[];
    return [transpose(gradient, ...order.map((_, axis) => order.indexOf(axis)))];
  },
  // Of the last axis, as `sliceLast` makes it.
  Slice: (gradient, [x, start, end]) => [
    op("Pad", [gradient, ints(start, sub(op("Shape", [x], { start: -1 }), end)), null, ints(-1)]),
  ],
  FusedMatMul(gradient, [a, b], { attributes }) {
    const [flipA, flipB] = [attributes.transA === 1, attributes.transB === 1];
    const scale = (attributes.alpha as { float: number }).float;
    return [
      flipA
        ? matMul(b, gradient, { transposeA: flipB, transposeB: true, scale })
        : matMul(gradient, b, { transposeB: !flipB, scale }),
      flipB
        ? matMul(gradient, a, { transposeA: true, transposeB: flipA, scale })
        : matMul(a, gradient, { transposeA: !flipA, scale }),
    ];
  },
  LayerNormalization(gradient, [x, gain], { attributes }) {
    const centred = sub(x, meanLast(x));
    const variance = add(meanLast(mul(centred, centred)), (attributes.epsilon as { float: number }).float);
    const scaled = mul(gradient, gain);
    const along = mul(centred, div(meanLast(mul(scaled, centred)), variance));
    return [mul(sub(sub(scaled, meanLast(scaled)), along), div(1, op("Sqrt", [variance])))];
  },
};

/** For each parameter, the gradient of the sum of all that `terms` holds. */
export function gradients(terms: Value, parameters: readonly Value[]): Value[] {
  const order = sortValues([terms]).filter((value) => value.kind === "operation");
  const sourcesOf = (value: Operation) => (value.shortcut ? [value.shortcut.source] : value.inputs);
  const varying = new Set<Value | null>(parameters);
  for (const value of order) if (sourcesOf(value).some((source) => varying.has(source))) varying.add(value);

  const found = new Map<Value, Value>([[terms, op("Expand", [scalar(1), op("Shape", [terms])])]]);
  for (const value of order.toReversed()) {
    const gradient = found.get(value);
    if (!gradient) continue;
    const parts = value.shortcut
      ? [value.shortcut.gradient(gradient)]
      : RULES[value.type]?.(gradient, value.inputs as [Value, Value, Value], value);
    sourcesOf(value).forEach((source, index) => {
      if (!source || !varying.has(source)) return;
      const part = parts?.[index];
      if (!part) throw new Error(`Input ${index} of ${value.type} has no gradient rule.`);
      const earlier = found.get(source);
      found.set(source, earlier ? add(earlier, part) : part);
    });
  }
  return parameters.map((parameter) => found.get(parameter)!);
}
