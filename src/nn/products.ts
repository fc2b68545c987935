// Large tables of dot products, on the runtime, which multiplies some fifty times faster than JavaScript.

import type { InferenceSession } from "onnxruntime-common";
import { input } from "./graph.js";
import { encodeOnnx } from "./onnx.js";
import { matMul } from "./ops.js";
import { detectBackend, importRuntime } from "./runtime/backend.js";
import { dotTable, type Vector } from "./vectors.js";

/** A smaller table is done before a session could start. */
const LEAST_CELLS = 50_000;

let session: Promise<InferenceSession> | undefined;

/** As `dotTable`, but summed in single precision. */
export async function productTable(rows: readonly Vector[], columns: readonly Vector[]): Promise<Float32Array> {
  if (rows.length * columns.length < LEAST_CELLS) return dotTable(rows, columns);
  const backend = await detectBackend();
  const ort = await importRuntime(backend);
  if (backend === "wasm") ort.env.wasm.numThreads = 1;
  session ??= ort.InferenceSession.create(
    encodeOnnx({ table: matMul(input("rows"), input("columns"), { transposeB: true }) }),
    { intraOpNumThreads: 1, enableCpuMemArena: false, logSeverityLevel: 4 },
  );
  const matrix = (vectors: readonly Vector[]) => {
    const width = vectors[0]!.length;
    const data = new Float32Array(vectors.length * width);
    for (const [row, vector] of vectors.entries()) data.set(vector, row * width);
    return new ort.Tensor("float32", data, [vectors.length, width]);
  };
  const { table } = await (await session).run({ rows: matrix(rows), columns: matrix(columns) });
  return table!.data as Float32Array;
}
