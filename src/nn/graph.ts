// A computation as a graph of ONNX operators. A value points to the values it is made from, so a graph is just
// its outputs: building one is plain function calls, and whatever no output needs is never emitted.

export type TensorData = Float32Array | Int32Array | BigInt64Array | Int8Array | Uint8Array;

export interface Tensor<Data extends TensorData = TensorData> {
  data: Data;
  dims: readonly number[];
}

export type DataType = "float32" | "int32" | "int64" | "int8" | "uint8";

/** ONNX tells whole numbers from floats, so a float attribute is wrapped. */
export type Attributes = Readonly<Record<string, number | readonly number[] | { float: number }>>;

export interface Operation {
  kind: "operation";
  type: string;
  /** Null stands for an optional input that is left out. */
  inputs: readonly (Value | null)[];
  attributes: Attributes;
  /** Stands in for the operators' own gradient rules on the way from this value back to `source`. */
  shortcut?: { source: Value; gradient(ofResult: Value): Value };
}

export type Value =
  Operation | { kind: "input"; name: string; dataType: DataType } | { kind: "constant"; tensor: Tensor };

export function dataTypeOf(data: TensorData): DataType {
  if (data instanceof Float32Array) return "float32";
  if (data instanceof Int32Array) return "int32";
  if (data instanceof BigInt64Array) return "int64";
  return data instanceof Int8Array ? "int8" : "uint8";
}

/** A value that is fed by name on each run. */
export function input(name: string, dataType: DataType = "float32"): Value {
  return { kind: "input", name, dataType };
}

export function constant(data: TensorData, dims: readonly number[] = [data.length]): Value {
  return { kind: "constant", tensor: { data, dims } };
}

export function scalar(value: number): Value {
  return constant(Float32Array.of(value), []);
}

/** A list of int64, as ONNX takes shapes and axes. Values in it are lists themselves, and are spliced in. */
export function ints(...items: readonly (number | Value)[]): Value {
  if (items.every((item) => typeof item === "number")) return constant(BigInt64Array.from(items, BigInt));
  const parts = items.map((item) => (typeof item === "number" ? ints(item) : item));
  return op("Concat", parts, { axis: 0 });
}

export function op(type: string, inputs: readonly (Value | null)[], attributes: Attributes = {}): Operation {
  return { kind: "operation", type, inputs, attributes };
}

/** Gives `result` a gradient rule of its own. `source` must be the only thing in it that training can change. */
export function withGradient(result: Value, source: Value, gradient: (ofResult: Value) => Value): Value {
  return { ...(result.kind === "operation" ? result : op("Identity", [result])), shortcut: { source, gradient } };
}

/** Every value that the outputs need, each after its own inputs. */
export function sortValues(outputs: readonly Value[]): Value[] {
  const sorted: Value[] = [];
  const seen = new Set<Value>();
  // An explicit stack, because the gradient of a deep network is deeper than the call stack.
  const stack = outputs.toReversed().map((value) => ({ value, expanded: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { value, expanded } = top;
    if (expanded) sorted.push(value);
    if (seen.has(value)) continue;
    seen.add(value);
    stack.push({ value, expanded: true });
    if (value.kind !== "operation") continue;
    for (const source of value.inputs.toReversed()) if (source) stack.push({ value: source, expanded: false });
  }
  return sorted;
}
