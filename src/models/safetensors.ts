// The safetensors format: the length of a header in 8 bytes, the header as JSON, then the tensors' raw bytes.

import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { memoize } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { Tensor } from "../nn/graph.js";
import { toHalf, widenHalves } from "../nn/half.js";
import type { Weights } from "../nn/weights.js";

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const DTYPES: Record<string, { size: number; widen(bytes: ArrayBuffer): Float32Array }> = {
  F32: { size: 4, widen: (bytes) => new Float32Array(bytes) },
  F16: { size: 2, widen: (bytes) => widenHalves(new Uint16Array(bytes)) },
  BF16: {
    size: 2,
    widen: (bytes) => new Float32Array(Uint32Array.from(new Uint16Array(bytes), (b) => b << 16).buffer),
  },
};

/** Reads the header now, and each tensor or row when it is asked for. */
export function openSafetensors(path: string): Weights {
  const { entries, start } = readHeader(path);
  const entry = (name: string): Entry => {
    const found = entries.get(name);
    if (!found) throw new KpaError(`${path} has no tensor "${name}". It doesn't hold the kind of model needed here.`);
    return found;
  };
  const read = (name: string, first: number, count: number): Float32Array => {
    const { dtype, data_offsets: offsets } = entry(name);
    const type = DTYPES[dtype];
    if (!type) throw new KpaError(`${path} holds "${name}" as ${dtype}. Save the model as F32, F16 or BF16.`);
    if (offsets[0] + (first + count) * type.size > offsets[1]) {
      throw new KpaError(`"${name}" in ${path} is too small. Check that the folder's files belong to one model.`);
    }
    return type.widen(readBytes(path, start + offsets[0] + first * type.size, count * type.size));
  };
  const rowsOf = memoize((name: string) => {
    const width = entry(name).shape[1]!;
    return memoize((index: number) => read(name, index * width, width));
  });
  return {
    names: [...entries.keys()],
    shape: (name) => entry(name).shape,
    tensor(name) {
      const dims = entry(name).shape;
      const count = dims.reduce((product, size) => product * size, 1);
      return { data: read(name, 0, count), dims };
    },
    row: (name, index) => rowsOf(name)(index),
  };
}

export function encodeSafetensors(tensors: ReadonlyMap<string, Tensor<Float32Array>>, dtype: "F16" | "F32"): Buffer {
  const header: Record<string, unknown> = { __metadata__: { format: "pt" } };
  let offset = 0;
  const parts = [...tensors].map(([name, { data, dims }]) => {
    const stored = dtype === "F16" ? Uint16Array.from(data, toHalf) : data;
    header[name] = { dtype, shape: dims, data_offsets: [offset, offset + stored.byteLength] };
    offset += stored.byteLength;
    return new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength);
  });
  const json = Buffer.from(JSON.stringify(header));
  const padding = Buffer.alloc((8 - (json.length % 8)) % 8, " ");
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length + padding.length));
  return Buffer.concat([length, json, padding, ...parts]);
}

function readHeader(path: string): { entries: Map<string, Entry>; start: number } {
  const length = Number(new DataView(readBytes(path, 0, 8)).getBigUint64(0, true));
  const text = new TextDecoder().decode(readBytes(path, 8, length));
  try {
    const { __metadata__, ...tensors } = JSON.parse(text) as Record<string, Entry>;
    // Checkpoints converted from TensorFlow keep its names for a layer norm's parameters.
    const rename = (name: string): string => name.replace(/\.gamma$/, ".weight").replace(/\.beta$/, ".bias");
    return {
      entries: new Map(Object.entries(tensors).map(([name, entry]) => [rename(name), entry])),
      start: 8 + length,
    };
  } catch {
    throw damaged(path);
  }
}

function readBytes(path: string, position: number, length: number): ArrayBuffer {
  const file = openSync(path, "r");
  try {
    if (position + length > fstatSync(file).size) throw damaged(path);
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length; ) done += readSync(file, bytes, done, length - done, position + done);
    return bytes.buffer;
  } finally {
    closeSync(file);
  }
}

function damaged(path: string): KpaError {
  return new KpaError(`${path} is cut short or is not a safetensors file. Delete it and get the model again.`);
}
