// One ONNX Runtime session on a thread of its own. It answers each message of feeds with the outputs, and ends on null.

import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { dataTypeOf, type Tensor } from "../graph.js";
import { type Backend, importRuntime } from "./backend.js";

export interface WorkerSetup {
  backend: Backend;
  model: Uint8Array;
  threads: number;
}

export type Feeds = Readonly<Record<string, Tensor>>;
export type Outputs = Record<string, Tensor<Float32Array>>;
export type Reply = { outputs: Outputs } | { error: string };

const { backend, model, threads } = workerData as WorkerSetup;
const port = parentPort!;
const ort = await importRuntime(backend);
if (backend === "wasm") ort.env.wasm.numThreads = 1;

const session = await ort.InferenceSession.create(new Uint8Array(model), {
  intraOpNumThreads: threads,
  // The graph is already fused as it runs best; higher levels would add the slow SkipLayerNormalization.
  graphOptimizationLevel: "disabled",
  // A memory pattern is planned for each input shape, and shapes here seldom repeat.
  enableMemPattern: false,
  logSeverityLevel: 4,
});

async function run(feeds: Feeds): Promise<Outputs> {
  const tensors = session.inputNames.map((name) => {
    const { data, dims } = feeds[name]!;
    // The native runtime refuses shared memory.
    const own = data.buffer instanceof SharedArrayBuffer ? data.slice() : data;
    return [name, new ort.Tensor(dataTypeOf(own), own, dims)] as const;
  });
  const results = Object.entries(await session.run(Object.fromEntries(tensors)));
  return Object.fromEntries(results.map(([name, { data, dims }]) => [name, { data: data as Float32Array, dims }]));
}

for await (const [feeds] of on(port, "message") as AsyncIterable<[Feeds | null]>) {
  if (feeds === null) break;
  const reply: Reply = await run(feeds).then(
    (outputs) => ({ outputs }),
    (error: unknown) => ({ error: String(error) }),
  );
  port.postMessage(reply);
}
await session.release();
port.close();
