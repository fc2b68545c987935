// A thread that runs ONNX Runtime sessions, one for each graph that it is sent. It answers each request, and ends on null.

import { on } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import type { InferenceSession } from "onnxruntime-common";
import { dataTypeOf, type Tensor } from "../graph.js";
import { type Backend, importRuntime } from "./backend.js";

export interface Graph {
  model: Uint8Array;
  threads: number;
  /** Whether the session keeps the memory of its largest run, and does not ask the system for it each time. */
  keepsMemory: boolean;
}

export type Feeds = Readonly<Record<string, Tensor>>;
export type Outputs = Record<string, Tensor<Float32Array>>;
/** The first request for an id brings its graph, and one with no feeds releases it. */
export type Request = { id: number; graph?: Graph; feeds?: Feeds };
export type Reply = { outputs: Outputs } | { error: string };

const backend = workerData as Backend;
const port = parentPort!;
const ort = await importRuntime(backend);
if (backend === "wasm") ort.env.wasm.numThreads = 1;

const sessions = new Map<number, Promise<InferenceSession>>();

function open({ model, threads, keepsMemory }: Graph): Promise<InferenceSession> {
  return ort.InferenceSession.create(new Uint8Array(model), {
    intraOpNumThreads: threads,
    // The graph is already fused as it runs best; higher levels would add the slow SkipLayerNormalization.
    graphOptimizationLevel: "disabled",
    // A memory pattern is planned for each input shape, and shapes here seldom repeat.
    enableMemPattern: false,
    enableCpuMemArena: keepsMemory,
    logSeverityLevel: 4,
  });
}

async function answer({ id, graph, feeds }: Request): Promise<Outputs> {
  if (graph) sessions.set(id, open(graph));
  const opening = sessions.get(id)!;
  if (!feeds) {
    sessions.delete(id);
    await (await opening).release();
    return {};
  }
  const session = await opening;
  const tensors = session.inputNames.map((name) => {
    const { data, dims } = feeds[name]!;
    // The native runtime refuses shared memory.
    const own = data.buffer instanceof SharedArrayBuffer ? data.slice() : data;
    return [name, new ort.Tensor(dataTypeOf(own), own, dims)] as const;
  });
  const results = Object.entries(await session.run(Object.fromEntries(tensors)));
  return Object.fromEntries(results.map(([name, { data, dims }]) => [name, { data: data as Float32Array, dims }]));
}

for await (const [request] of on(port, "message") as AsyncIterable<[Request | null]>) {
  if (request === null) break;
  const reply: Reply = await answer(request).then(
    (outputs) => ({ outputs }),
    (error: unknown) => ({ error: String(error) }),
  );
  port.postMessage(reply);
}
port.close();
