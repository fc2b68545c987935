// Writes a graph as an ONNX model. Field numbers are those of onnx.proto3.

import protobuf from "protobufjs/minimal.js";
import { type Attributes, type DataType, dataTypeOf, sortValues, type Tensor, type Value } from "./graph.js";

const IR_VERSION = 9;
const OPSET = 19;
const RUNTIME_DOMAIN = "com.microsoft";
/** ONNX Runtime's own fused operators, which are not in the standard set. */
const RUNTIME_OPERATORS = new Set(["FusedMatMul", "Gelu", "FastGelu", "MatMulIntegerToFloat"]);
const ELEMENT_TYPES: Record<DataType, number> = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 };
const ATTRIBUTE_TYPES = { float: 1, int: 2, ints: 7 };

/** A protobuf message: field numbers with their values, in the order to write them. */
type Message = readonly (readonly [number, number | string | Uint8Array | { float: number } | Message])[];

export function encodeOnnx(outputs: Readonly<Record<string, Value>>): Uint8Array {
  const names = new Map<Value, string>();
  const declared = new Set<string>();
  const graph: Message[number][] = [[2, "graph"]];
  for (const value of sortValues(Object.values(outputs))) {
    const name = value.kind === "input" ? value.name : `v${names.size}`;
    names.set(value, name);
    if (value.kind === "constant") {
      graph.push([5, tensorMessage(name, value.tensor)]);
    } else if (value.kind === "operation") {
      const inputs = value.inputs.map((source) => (source ? names.get(source)! : ""));
      graph.push([1, nodeMessage(value.type, inputs, name, value.attributes)]);
    } else if (!declared.has(name)) {
      declared.add(name);
      graph.push([11, valueInfoMessage(name, value.dataType)]);
    }
  }
  for (const [name, value] of Object.entries(outputs)) {
    graph.push([1, nodeMessage("Identity", [names.get(value)!], name, {})], [12, valueInfoMessage(name, "float32")]);
  }
  const writer = protobuf.Writer.create();
  write(writer, [[1, IR_VERSION], [7, graph], opsetField("", OPSET), opsetField(RUNTIME_DOMAIN, 1)]);
  return writer.finish();
}

function opsetField(domain: string, version: number): Message[number] {
  return [8, [[1, domain] as const, [2, version] as const]];
}

function nodeMessage(type: string, inputs: readonly string[], output: string, attributes: Attributes): Message {
  return [
    ...inputs.map((name) => [1, name] as const),
    [2, output],
    [4, type],
    ...Object.entries(attributes).map(([name, value]) => [5, attributeMessage(name, value)] as const),
    [7, RUNTIME_OPERATORS.has(type) ? RUNTIME_DOMAIN : ""],
  ];
}

function attributeMessage(name: string, value: Attributes[string]): Message {
  const named = [1, name] as const;
  if (typeof value === "number") return [named, [3, value], [20, ATTRIBUTE_TYPES.int]];
  if ("float" in value) return [named, [2, value], [20, ATTRIBUTE_TYPES.float]];
  return [named, ...value.map((item) => [8, item] as const), [20, ATTRIBUTE_TYPES.ints]];
}

function tensorMessage(name: string, { data, dims }: Tensor): Message {
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return [...dims.map((size) => [1, size] as const), [2, ELEMENT_TYPES[dataTypeOf(data)]], [8, name], [9, bytes]];
}

/** Gives no shape, so that one session serves every batch size and length. */
function valueInfoMessage(name: string, dataType: DataType): Message {
  const tensorType: Message = [[1, ELEMENT_TYPES[dataType]]];
  return [[1, name] as const, [2, [[1, tensorType]]]];
}

function write(writer: protobuf.Writer, message: Message): void {
  for (const [field, value] of message) {
    const tag = (wireType: number): protobuf.Writer => writer.uint32((field << 3) | wireType);
    if (typeof value === "number") tag(0).int64(value);
    else if (typeof value === "string") tag(2).string(value);
    else if (value instanceof Uint8Array) tag(2).bytes(value);
    else if ("float" in value) tag(5).float(value.float);
    else {
      write(tag(2).fork(), value);
      writer.ldelim();
    }
  }
}
